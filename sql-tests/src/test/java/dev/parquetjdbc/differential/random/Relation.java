package dev.parquetjdbc.differential.random;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A table, a join or a query.
 *
 * @param key columns that tell apart any two rows that differ at all
 * @param rows roughly the most rows it can have
 */
record Relation(String sql, List<Column> columns, List<Column> key, int rows) {
  /** A query, whose columns are called {@code c0}, {@code c1} and so on. */
  static Relation query(String sql, List<Kind> kinds, int rows) {
    List<Column> columns =
        IntStream.range(0, kinds.size()).mapToObj(i -> new Column("c" + i, kinds.get(i))).toList();
    return new Relation(sql, columns, columns, rows);
  }

  Relation withSql(String newSql) {
    return new Relation(newSql, columns, key, rows);
  }

  Relation parenthesized() {
    return withSql("(" + sql + ")");
  }

  Relation as(String alias) {
    return new Relation(
        sql + " " + alias,
        columns.stream().map(column -> column.of(alias)).toList(),
        key.stream().map(column -> column.of(alias)).toList(),
        rows);
  }
}
