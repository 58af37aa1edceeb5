package dev.parquetjdbc.parquet.column;

import dev.parquetjdbc.vectors.BytesVector;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Rows;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Validity;
import java.util.Arrays;

/** Pages hold only the values that are not null. This moves them out to the rows they belong to. */
final class Nulls {
  private Nulls() {}

  /** Gives {@code dense}, which is not empty, a slot for each of {@code size} rows. */
  static FlatVector spread(FlatVector dense, long[] validity, int size, Scratch scratch) {
    if (dense instanceof LongVector longs) {
      return new LongVector(
          spread(longs.values(), validity, size, scratch),
          validity,
          size,
          longs.min(),
          longs.max());
    }
    if (dense instanceof BytesVector bytes) {
      return new BytesVector(
          bytes.data(),
          spread(bytes.starts(), bytes.starts()[0], validity, size, scratch),
          spread(bytes.lengths(), 0, validity, size, scratch),
          validity,
          size);
    }
    int[] sources = spread(Rows.range(0, dense.size(), scratch), 0, validity, size, scratch);
    FlatVector gathered = dense.gather(sources, size, scratch);
    return gathered.withValidity(Validity.and(gathered.validity(), validity, size, scratch));
  }

  /** Null rows get {@code filler}. */
  static int[] spread(int[] dense, int filler, long[] validity, int size, Scratch scratch) {
    int[] out = Rows.repeat(filler, size, scratch);
    for (int first = 0, next = 0; first < size; first += Long.SIZE) {
      for (long bits = word(validity, first, size); bits != 0; bits &= bits - 1) {
        out[first + Long.numberOfTrailingZeros(bits)] = dense[next++];
      }
    }
    return out;
  }

  private static long[] spread(long[] dense, long[] validity, int size, Scratch scratch) {
    long[] out = scratch.longs(size);
    Arrays.fill(out, 0, size, dense[0]);
    for (int first = 0, next = 0; first < size; first += Long.SIZE) {
      for (long bits = word(validity, first, size); bits != 0; bits &= bits - 1) {
        out[first + Long.numberOfTrailingZeros(bits)] = dense[next++];
      }
    }
    return out;
  }

  private static long word(long[] validity, int first, int size) {
    return size - first >= Long.SIZE
        ? validity[first >>> 6]
        : validity[first >>> 6] & ((1L << size) - 1);
  }

  /**
   * For each wanted row that has a value, writes how many values come before it; returns how many
   * such rows there are.
   */
  static int rank(long[] validity, int[] rows, int count, int[] ranks) {
    int found = 0;
    int word = 0;
    int before = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      while (word < row >>> 6) {
        before += Long.bitCount(validity[word++]);
      }
      ranks[found] = before + Long.bitCount(validity[word] & ((1L << row) - 1));
      found += Validity.bit(validity, row);
    }
    return found;
  }
}
