package dev.parquetjdbc.arrow;

import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.Interval;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.WideVector;
import java.nio.ByteBuffer;
import org.apache.arrow.memory.BufferAllocator;

/** Months, days and nanoseconds. Whole days become days, since nanoseconds span only 292 years. */
final class IntervalColumn extends Column {
  private static final int WIDTH = 16;
  private static final Interval ZERO = new Interval(0, 0);

  private final Buffer data = addBuffer();

  IntervalColumn(BufferAllocator allocator) {
    super(allocator);
  }

  @Override
  void appendValues(FlatVector vector, Scratch scratch) {
    ByteBuffer out = data.extend((long) WIDTH * vector.size());
    for (int row = 0; row < vector.size(); row++) {
      Interval span = vector.isNull(row) ? ZERO : intervalAt(vector, row);
      out.putInt(span.months())
          .putInt((int) (span.micros() / Interval.MICROS_PER_DAY))
          .putLong(span.micros() % Interval.MICROS_PER_DAY * 1000);
    }
  }

  private static Interval intervalAt(FlatVector vector, int row) {
    return vector instanceof LongVector micros
        ? new Interval(0, micros.values()[row])
        : Interval.unpack(WideVector.valueAt(vector, row));
  }
}
