package dev.parquetjdbc.result;

import dev.parquetjdbc.vectors.Batch;

/** Reads a result by columns instead of rows. */
@FunctionalInterface
public interface BatchSink {
  /**
   * Takes at least one row, starting at {@code first}, and returns how many. The batch is valid
   * only during the call.
   */
  int take(Batch batch, int first);
}
