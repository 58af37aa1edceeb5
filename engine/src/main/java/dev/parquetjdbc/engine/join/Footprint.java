package dev.parquetjdbc.engine.join;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BytesVector;
import dev.parquetjdbc.vectors.DoubleVector;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Vector;

/** How much memory batches take once their dictionaries and constants are written out. */
final class Footprint {
  private Footprint() {}

  static long flattened(Batch batch) {
    long bytes = 0;
    for (Vector column : batch.columns()) {
      FlatVector base = column.base();
      boolean simple =
          base instanceof BytesVector || base instanceof LongVector || base instanceof DoubleVector;
      bytes +=
          simple
              ? 8L * column.size() + valueBytes(column)
              : base.retainedBytes() * column.size() / Math.max(1, base.size());
    }
    return bytes;
  }

  /** The total length of a column's strings; 0 if it holds none. */
  static long valueBytes(Vector column) {
    long total = 0;
    if (column.base() instanceof BytesVector bytes) {
      for (int row = 0; row < column.size(); row++) {
        total += bytes.lengths()[column.baseRow(row)];
      }
    }
    return total;
  }
}
