package dev.parquetjdbc.vectors;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Exact values of any size: the rare form. Only DECIMAL, timestamp and INTERVAL columns take it,
 * and it can stand for a {@link LongVector} of theirs in any batch. Null rows hold some number.
 */
public final class WideVector extends FlatVector {
  private static final int BYTES_PER_VALUE = 80;

  private final BigInteger[] values;

  public WideVector(BigInteger[] values, long @Nullable [] validity, int size) {
    super(validity, size);
    this.values = values;
  }

  /** A row of either exact form. */
  public static BigInteger valueAt(FlatVector exact, int row) {
    return exact instanceof WideVector wide
        ? wide.values[row]
        : BigInteger.valueOf(((LongVector) exact).values()[row]);
  }

  public static boolean fitsLong(BigInteger value) {
    return value.bitLength() < Long.SIZE;
  }

  public BigInteger[] values() {
    return values;
  }

  /** These values as longs if they all fit, so that later kernels take their fast path. */
  public FlatVector narrowed() {
    long[] narrow = new long[size];
    for (int row = 0; row < size; row++) {
      if (!fitsLong(values[row]) && !isNull(row)) {
        return this;
      }
      narrow[row] = values[row].longValue();
    }
    return new LongVector(narrow, validity, size);
  }

  @Override
  public WideVector withValidity(long @Nullable [] validity) {
    return new WideVector(values, validity, size);
  }

  @Override
  public FlatVector gather(int[] rows, int count, Scratch scratch) {
    BigInteger[] gathered = new BigInteger[count];
    Arrays.setAll(gathered, i -> values[rows[i]]);
    return new WideVector(gathered, Validity.gather(validity, rows, count, scratch), count)
        .narrowed();
  }

  @Override
  public WideVector copy() {
    return new WideVector(Arrays.copyOf(values, size), Validity.copy(validity, size), size);
  }

  @Override
  public long retainedBytes() {
    return overheadBytes() + (long) BYTES_PER_VALUE * size;
  }
}
