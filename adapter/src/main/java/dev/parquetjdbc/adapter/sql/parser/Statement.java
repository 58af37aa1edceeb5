package dev.parquetjdbc.adapter.sql.parser;

import org.apache.calcite.sql.SqlNode;

/** A parsed statement. */
public sealed interface Statement {
  /** What to do with a query. */
  enum Mode {
    RUN,
    EXPLAIN,
    EXPLAIN_ANALYZE
  }

  /** A query, with the text of its whole statement. */
  record Query(String sql, Mode mode, SqlNode tree, int parameterCount) implements Statement {}

  /** CREATE VIEW, with the text of its query. */
  record CreateView(
      String name, String sql, boolean temporary, boolean replace, boolean ifNotExists)
      implements Statement {}

  /** DROP VIEW. */
  record DropView(String name, boolean ifExists) implements Statement {}
}
