package dev.parquetjdbc.parquet;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.scan.ColumnCursor;
import dev.parquetjdbc.vectors.scan.FilterChain;
import dev.parquetjdbc.vectors.scan.ScanCounters;
import dev.parquetjdbc.vectors.scan.ScanCounters.Counter;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The filtered batches of one row group after another. */
final class ScanStream implements BatchStream {
  private final int[] rowGroups;
  private final IntFunction<ColumnCursor> opener;
  private final FilterChain filters;
  private final int batchSize;
  private final ScanCounters counters;
  private int next;
  private @Nullable ColumnCursor cursor;

  ScanStream(
      int[] rowGroups,
      IntFunction<ColumnCursor> opener,
      FilterChain filters,
      int batchSize,
      ScanCounters counters) {
    this.counters = counters;
    this.rowGroups = rowGroups;
    this.opener = opener;
    this.filters = filters;
    this.batchSize = batchSize;
  }

  @Override
  public @Nullable Batch next() {
    while (cursor != null || next < rowGroups.length) {
      boolean isStart = cursor == null;
      if (cursor == null) {
        cursor = opener.apply(rowGroups[next++]);
      }
      int size = cursor.advance(batchSize);
      if (isStart) {
        counters.add(size > 0 ? Counter.ROW_GROUPS_READ : Counter.ROW_GROUPS_SKIPPED, 1);
      }
      if (size == 0) {
        closeCursor();
        continue;
      }
      Batch batch = filters.apply(cursor::read, size);
      if (batch != null) {
        return batch;
      }
    }
    return null;
  }

  private void closeCursor() {
    if (cursor != null) {
      cursor.close();
      cursor = null;
    }
  }

  @Override
  public void close() {
    next = rowGroups.length;
    closeCursor();
  }
}
