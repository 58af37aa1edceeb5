package dev.parquetjdbc.vectors;

import java.util.Arrays;
import java.util.List;

/** Copies rows to the end of one growing batch of flat vectors. */
public final class BatchBuilder {
  private final VectorBuilder[] columns;
  private int rowCount;

  public BatchBuilder(List<DataType> types) {
    columns = types.stream().map(VectorBuilder::of).toArray(VectorBuilder[]::new);
  }

  public int rowCount() {
    return rowCount;
  }

  public void reserve(int count) {
    for (VectorBuilder column : columns) {
      column.reserve(count);
    }
  }

  public void appendAll(Batch batch) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].appendAll(batch.column(i));
    }
    rowCount += batch.rowCount();
  }

  /** Appends the rows at {@code rows[from..to)}. */
  public void append(Batch batch, int[] rows, int from, int to) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].append(batch.column(i), rows, from, to);
    }
    rowCount += to - from;
  }

  /** Appends a row in which every column is null. */
  public void appendNulls() {
    for (VectorBuilder column : columns) {
      column.appendNull();
    }
    rowCount++;
  }

  /** The rows so far; see {@link VectorBuilder#build}. */
  public Batch build() {
    Vector[] vectors = new Vector[columns.length];
    Arrays.setAll(vectors, i -> columns[i].build());
    return new Batch(vectors, rowCount);
  }

  public void clear() {
    for (VectorBuilder column : columns) {
      column.clear();
    }
    rowCount = 0;
  }

  public long retainedBytes() {
    long bytes = 0;
    for (VectorBuilder column : columns) {
      bytes += column.retainedBytes();
    }
    return bytes;
  }
}
