package dev.parquetjdbc.vectors.scan;

import dev.parquetjdbc.vectors.DoubleVector;
import dev.parquetjdbc.vectors.Validity;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sorted, disjoint, inclusive ranges of longs, with the quickest membership test their shape
 * allows.
 */
final class LongRanges {
  private static final long MAX_BITMAP_SPAN = 1 << 16;
  private static final BigInteger LEAST = BigInteger.valueOf(Long.MIN_VALUE);
  private static final BigInteger GREATEST = BigInteger.valueOf(Long.MAX_VALUE);

  private final long[] lows;
  private final long[] highs;
  private int rangeCount;

  /** A bit for each value from the first low to the last high, and a clear one after them. */
  private long @Nullable [] bitmap;

  /** The set's exact values in units of 10<sup>-scale</sup>, or its doubles as ordered bits. */
  LongRanges(ValueSet set, int scale) {
    lows = new long[set.ranges().size()];
    highs = new long[lows.length];
    for (Range range : set.ranges()) {
      BigInteger low =
          range.low() == null
              ? LEAST
              : LEAST.max(nearest(range.low(), range.lowInclusive(), scale, 1));
      BigInteger high =
          range.high() == null
              ? GREATEST
              : GREATEST.min(nearest(range.high(), range.highInclusive(), scale, -1));
      if (low.compareTo(high) <= 0) {
        lows[rangeCount] = low.longValue();
        highs[rangeCount++] = high.longValue();
      }
    }
    if (rangeCount > 1
        && Long.compareUnsigned(
                highs[rangeCount - 1] - lows[0], MAX_BITMAP_SPAN + 256L * rangeCount)
            < 0) {
      bitmap = bitmap();
    }
  }

  /** The first integer inside a range from one of its ends, going up (1) or down (-1). */
  private static BigInteger nearest(Scalar end, boolean inclusive, int scale, int inward) {
    BigDecimal value =
        end instanceof Scalar.Floating floating
            ? BigDecimal.valueOf(DoubleVector.orderedBits(floating.value()))
            : ((Scalar.Exact) end).value().movePointRight(scale);
    BigInteger rounded =
        value
            .setScale(0, inclusive == (inward > 0) ? RoundingMode.CEILING : RoundingMode.FLOOR)
            .toBigInteger();
    return inclusive ? rounded : rounded.add(BigInteger.valueOf(inward));
  }

  private long[] bitmap() {
    long[] bits = new long[Validity.words((int) (highs[rangeCount - 1] - lows[0]) + 2)];
    for (int i = 0; i < rangeCount; i++) {
      for (int bit = (int) (lows[i] - lows[0]); bit <= highs[i] - lows[0]; bit++) {
        Validity.setValid(bits, bit);
      }
    }
    return bits;
  }

  int select(long[] values, int size, int[] rows) {
    if (rangeCount <= 1) {
      return rangeCount == 0 ? 0 : selectBetween(values, size, lows[0], highs[0] - lows[0], rows);
    }
    return bitmap != null
        ? selectMarked(values, size, bitmap, rows)
        : selectBySearch(values, size, rows);
  }

  /** 1 if {@code offset} is above {@code span} as unsigned numbers, else 0, without a branch. */
  private static long exceeds(long offset, long span) {
    return ((~span & offset) | (~(span ^ offset) & (span - offset))) >>> 63;
  }

  private static int selectBetween(long[] values, int size, long low, long span, int[] rows) {
    int count = 0;
    for (int row = 0; row < size; row++) {
      rows[count] = row;
      count += (int) exceeds(values[row] - low, span) ^ 1;
    }
    return count;
  }

  private int selectMarked(long[] values, int size, long[] bits, int[] rows) {
    long low = lows[0];
    long span = highs[rangeCount - 1] - low;
    int count = 0;
    for (int row = 0; row < size; row++) {
      long offset = values[row] - low;
      long outside = -exceeds(offset, span);
      rows[count] = row;
      count += Validity.bit(bits, (int) ((offset & ~outside) | ((span + 1) & outside)));
    }
    return count;
  }

  private int selectBySearch(long[] values, int size, int[] rows) {
    int count = 0;
    for (int row = 0; row < size; row++) {
      int found = Arrays.binarySearch(lows, 0, rangeCount, values[row]);
      if (found >= 0 || (found < -1 && values[row] <= highs[-found - 2])) {
        rows[count++] = row;
      }
    }
    return count;
  }
}
