package dev.parquetjdbc.parquet.write;

import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.memory.MemoryBudget;
import java.util.concurrent.Executor;

/**
 * What a writer may use.
 *
 * @param helpers runs tasks that help the calling thread; it may start them late, or never
 * @param threads the most threads that encode at once, the caller's included
 */
public record WriteContext(
    MemoryBudget memory, Cancellation cancellation, Executor helpers, int threads) {
  /** The calling thread alone, within the JVM-wide budget. */
  public static WriteContext singleThreaded() {
    return new WriteContext(
        MemoryBudget.limitedTo(MemoryBudget.DEFAULT_LIMIT), new Cancellation(), Runnable::run, 1);
  }
}
