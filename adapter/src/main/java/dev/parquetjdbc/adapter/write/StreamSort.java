package dev.parquetjdbc.adapter.write;

import dev.parquetjdbc.engine.expr.Environment;
import dev.parquetjdbc.engine.pipeline.Execution;
import dev.parquetjdbc.engine.pipeline.Pipeline;
import dev.parquetjdbc.engine.pipeline.Resources;
import dev.parquetjdbc.engine.pipeline.RuntimeFilter;
import dev.parquetjdbc.engine.pipeline.Scheduler;
import dev.parquetjdbc.engine.plan.Plan;
import dev.parquetjdbc.engine.sort.SortColumn;
import dev.parquetjdbc.engine.sort.SortOperator;
import dev.parquetjdbc.engine.table.Split;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.Field;
import dev.parquetjdbc.vectors.memory.MemoryBudget;
import dev.parquetjdbc.vectors.scan.Predicate;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;

/** Runs the engine's sort, which spills, on rows that come from no single plan. */
record StreamSort(
    Resources resources, MemoryBudget memory, Scheduler scheduler, Environment environment)
    implements Execution {
  /** Reads and closes {@code rows}, and returns them in order. */
  static BatchStream sort(
      BatchStream rows,
      List<Field> columns,
      List<SortColumn> keys,
      Resources resources,
      Cancellation cancellation) {
    StreamSort run =
        new StreamSort(
            resources,
            resources.memory().child(),
            new Scheduler(resources.workers(), resources.threads(), cancellation),
            new Environment(ZoneOffset.UTC, Instant.now(), List.of(), cancellation));
    try {
      Pipeline sorted =
          SortOperator.sort(
              Pipeline.of(1, morsel -> rows),
              columns.stream().map(Field::type).toList(),
              keys,
              run);
      return run.scheduler.stream(sorted, run.memory).closing(run.memory::close);
    } catch (RuntimeException | Error e) {
      run.memory.close();
      throw e;
    }
  }

  @Override
  public Pipeline open(Plan plan, List<RuntimeFilter> filters) {
    throw new IllegalStateException("A sort of a stream has no plan");
  }

  @Override
  public List<Split> splits(Plan.Scan scan, Predicate predicate) {
    throw new IllegalStateException("A sort of a stream has no table");
  }

  @Override
  public boolean orderMatters(Plan plan) {
    return true;
  }

  @Override
  public int batchSize() {
    return resources.batchSize();
  }

  @Override
  public Path tempDirectory() {
    return resources.tempDirectory();
  }
}
