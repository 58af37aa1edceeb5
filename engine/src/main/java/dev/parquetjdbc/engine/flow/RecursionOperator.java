package dev.parquetjdbc.engine.flow;

import dev.parquetjdbc.engine.hash.KeyTable;
import dev.parquetjdbc.engine.hash.RowHasher;
import dev.parquetjdbc.engine.pipeline.Execution;
import dev.parquetjdbc.engine.plan.Plan;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.Rows;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.memory.Reservation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Plan.Recursion} a round at a time and on demand, so that a LIMIT ends an endless
 * one.
 */
public final class RecursionOperator implements BatchStream {
  private static final String PURPOSE = "a recursive query";

  private final Plan.Recursion plan;
  private final Execution execution;
  private final Consumer<List<Batch>> latestRows;
  private final Reservation memory;
  private final KeyTable seen;
  private final RowHasher hasher = new RowHasher();
  private BatchStream round;
  private List<Batch> found = new ArrayList<>();
  private long foundBytes;
  private long latestBytes;

  /** {@code latestRows} is told what the step's {@link Plan.LatestRows} are before each round. */
  public RecursionOperator(
      Plan.Recursion plan, Consumer<List<Batch>> latestRows, Execution execution) {
    this.plan = plan;
    this.execution = execution;
    this.latestRows = latestRows;
    this.memory = execution.memory().reservation(PURPOSE);
    this.seen = new KeyTable(plan.types());
    this.round = execution.scheduler().stream(execution.open(plan.seed()), execution.memory());
  }

  @Override
  public @Nullable Batch next() {
    while (true) {
      Batch batch = round.next();
      if (batch != null) {
        Batch fresh = plan.distinct() ? unseen(batch) : batch.copy();
        if (fresh.rowCount() > 0) {
          found.add(fresh);
          foundBytes += fresh.retainedBytes();
          memory.resize(latestBytes + foundBytes + seen.retainedBytes());
          return fresh;
        }
      } else if (found.isEmpty()) {
        return null;
      } else {
        beginRound();
      }
    }
  }

  private Batch unseen(Batch batch) {
    int before = seen.size();
    seen.add(batch, hasher.hash(batch), new int[batch.rowCount()]);
    int count = seen.size() - before;
    return seen.keys().gather(Rows.range(before, count, Scratch.HEAP), count, Scratch.HEAP).copy();
  }

  private void beginRound() {
    round.close();
    latestRows.accept(found);
    latestBytes = foundBytes;
    found = new ArrayList<>();
    foundBytes = 0;
    round = execution.scheduler().stream(execution.open(plan.step()), execution.memory());
  }

  @Override
  public void close() {
    round.close();
    memory.close();
  }
}
