package dev.parquetjdbc.vectors;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Floating-point values. */
public final class DoubleVector extends FlatVector {
  private final double[] values;

  public DoubleVector(double[] values, long @Nullable [] validity, int size) {
    super(validity, size);
    this.values = values;
  }

  /** A long that orders and equals as SQL's doubles do: one zero, and one NaN above the rest. */
  public static long orderedBits(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ ((bits >> 63) >>> 1);
  }

  public double[] values() {
    return values;
  }

  @Override
  public DoubleVector withValidity(long @Nullable [] validity) {
    return new DoubleVector(values, validity, size);
  }

  @Override
  public DoubleVector gather(int[] rows, int count, Scratch scratch) {
    double[] gathered = scratch.doubles(count);
    for (int i = 0; i < count; i++) {
      gathered[i] = values[rows[i]];
    }
    return new DoubleVector(gathered, Validity.gather(validity, rows, count, scratch), count);
  }

  @Override
  public DoubleVector copy() {
    return new DoubleVector(Arrays.copyOf(values, size), Validity.copy(validity, size), size);
  }

  @Override
  public long retainedBytes() {
    return overheadBytes() + 8L * values.length;
  }
}
