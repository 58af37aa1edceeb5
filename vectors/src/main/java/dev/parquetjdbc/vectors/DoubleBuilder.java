package dev.parquetjdbc.vectors;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds floating-point values. */
public final class DoubleBuilder extends VectorBuilder {
  private double[] values = {};

  public void appendDouble(double value) {
    reserve(1);
    values[size++] = value;
  }

  @Override
  void resize(int newCapacity) {
    values = Arrays.copyOf(values, newCapacity);
  }

  @Override
  void putFiller() {
    values[size] = 0;
  }

  @Override
  void put(FlatVector source, int row) {
    values[size] = ((DoubleVector) source).values()[row];
  }

  @Override
  void putAll(FlatVector source, int[] rows, int from, int to) {
    double[] input = ((DoubleVector) source).values();
    double[] output = values;
    int offset = size - from;
    for (int i = from; i < to; i++) {
      output[offset + i] = input[rows[i]];
    }
  }

  @Override
  boolean tryPutWhole(FlatVector source) {
    reserve(source.size);
    System.arraycopy(((DoubleVector) source).values(), 0, values, size, source.size);
    return true;
  }

  @Override
  FlatVector build(long @Nullable [] validity) {
    return new DoubleVector(values, validity, size);
  }

  @Override
  long valueBytes() {
    return 8L * values.length;
  }
}
