package dev.parquetjdbc.engine.sort;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BytesVector;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.ListVector;
import dev.parquetjdbc.vectors.StructVector;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.WideVector;

/** Estimates the heap that sorting rows takes: the rows, their concatenation and the sorter's. */
final class SortCost {
  private static final int WIDE_VALUE_BYTES = 80;

  private SortCost() {}

  static long of(Batch batch) {
    long bytes = 0;
    for (Vector column : batch.columns()) {
      bytes += flatBytes(column);
    }
    return 2 * bytes + RowSorter.workingBytes(batch.rowCount());
  }

  /** The size of a flat copy, which may be far from that of a vector that shares its values. */
  private static long flatBytes(Vector vector) {
    FlatVector base = vector.base();
    long slots = (long) Long.BYTES * vector.size();
    if (base instanceof BytesVector strings) {
      return slots + totalLength(vector, strings.lengths());
    }
    if (base instanceof ListVector lists) {
      return slots + totalLength(vector, lists.lengths()) * typicalBytes(lists.elements());
    }
    if (base instanceof StructVector structs && base == vector) {
      return structs.fields().stream().mapToLong(SortCost::flatBytes).sum();
    }
    return vector.size() * typicalBytes(vector);
  }

  private static long totalLength(Vector vector, int[] lengths) {
    long total = 0;
    for (int row = 0; row < vector.size(); row++) {
      total += lengths[vector.baseRow(row)];
    }
    return total;
  }

  /** The size of an average value, found without reading them. */
  private static long typicalBytes(Vector vector) {
    FlatVector base = vector.base();
    int size = Math.max(1, base.size());
    if (base instanceof BytesVector strings) {
      return Long.BYTES + (long) strings.data().length / size;
    }
    if (base instanceof ListVector lists) {
      return Long.BYTES + typicalBytes(lists.elements()) * lists.elements().size() / size;
    }
    if (base instanceof StructVector structs) {
      return structs.fields().stream().mapToLong(SortCost::typicalBytes).sum();
    }
    return base instanceof WideVector ? WIDE_VALUE_BYTES : Long.BYTES;
  }
}
