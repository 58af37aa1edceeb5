package dev.parquetjdbc.adapter;

import dev.parquetjdbc.adapter.catalog.Table;
import dev.parquetjdbc.adapter.catalog.TableName;
import dev.parquetjdbc.adapter.catalog.TableReference;
import dev.parquetjdbc.adapter.sql.Planner;
import dev.parquetjdbc.adapter.sql.Source;
import dev.parquetjdbc.adapter.sql.Sources;
import dev.parquetjdbc.adapter.sql.convert.Metadata;
import dev.parquetjdbc.adapter.sql.parser.Parser;
import dev.parquetjdbc.adapter.sql.parser.Statement;
import dev.parquetjdbc.engine.pipeline.Workers;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.FaultException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Loads the planner's classes on the workers, while the first connection is still listing its
 * tables. One plans a query over no tables; another loads the largest part that needs no parser.
 */
final class WarmUp implements Sources {
  private static final String SQL =
      "SELECT a, count(*) AS n FROM (VALUES (1, 'x'), (2, 'y')) t(a, b) WHERE b <> '' GROUP BY a ORDER BY n DESC LIMIT 1";
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private WarmUp() {}

  /**
   * Does nothing after the first time in a JVM.
   *
   * @param cancellation for when a real statement arrives, which the sample would only slow down
   */
  static void start(Workers workers, Cancellation cancellation) {
    if (!STARTED.getAndSet(true)) {
      workers.offer(() -> planSample(cancellation));
      workers.offer(Metadata::load);
    }
  }

  private static void planSample(Cancellation cancellation) {
    try {
      Planner.plan((Statement.Query) Parser.parse(SQL), List.of(), new WarmUp(), cancellation);
    } catch (FaultException cancelled) { // A statement, or the close, came first.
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
