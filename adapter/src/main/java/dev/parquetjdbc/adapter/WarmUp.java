package dev.parquetjdbc.adapter;

import dev.parquetjdbc.adapter.catalog.Table;
import dev.parquetjdbc.adapter.catalog.TableName;
import dev.parquetjdbc.adapter.catalog.TableReference;
import dev.parquetjdbc.adapter.sql.Planner;
import dev.parquetjdbc.adapter.sql.Source;
import dev.parquetjdbc.adapter.sql.Sources;
import dev.parquetjdbc.adapter.sql.parser.Parser;
import dev.parquetjdbc.adapter.sql.parser.Statement;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.FaultException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans a query over no tables, so that the planner's classes are loaded before the first real one.
 */
final class WarmUp implements Sources {
  private static final String SQL =
      "SELECT a, count(*) AS n FROM (VALUES (1, 'x'), (2, 'y')) t(a, b) WHERE b <> '' GROUP BY a ORDER BY n DESC LIMIT 1";

  private WarmUp() {}

  static void run(Cancellation cancellation) {
    try {
      Planner.plan((Statement.Query) Parser.parse(SQL), List.of(), new WarmUp(), cancellation);
    } catch (FaultException cancelled) { // The connection was closed first.
    }
  }

  @Override
  public String schema() {
    return TableName.MAIN_SCHEMA;
  }

  @Override
  public @Nullable Source find(TableReference reference) {
    return null;
  }

  @Override
  public List<TableName> names() {
    return List.of();
  }

  @Override
  public Table describe(TableReference table) {
    throw new IllegalStateException("There are no tables");
  }
}
