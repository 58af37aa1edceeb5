package dev.parquetjdbc.engine.sort;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.ValueBytes;
import dev.parquetjdbc.vectors.Vector;

/** Estimates the heap that sorting rows takes: the rows, their concatenation and the sorter's. */
final class SortCost {

  private SortCost() {}

  static long of(Batch batch) {
    long bytes = 0;
    for (Vector column : batch.columns()) {
      bytes += ValueBytes.withSlots(column);
    }
    return 2 * bytes + RowSorter.workingBytes(batch.rowCount());
  }
}
