package dev.parquetjdbc.engine.function.number;

import dev.parquetjdbc.engine.function.kernel.Arguments;
import dev.parquetjdbc.engine.function.kernel.Binding;
import dev.parquetjdbc.engine.function.kernel.ExactRange;
import dev.parquetjdbc.engine.function.kernel.Signature;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.Vector;
import java.util.function.LongBinaryOperator;

/** Integers as bits. */
final class Bits {
  private Bits() {}

  static Binding bind(Signature call, LongBinaryOperator operation) {
    DataType common = call.arity(2).unifyAll();
    DataType type = common.isInteger() ? common : DataType.BIGINT;
    return call.takes(type, type).returns(type, in -> apply(in, operation));
  }

  private static Vector apply(Arguments in, LongBinaryOperator operation) {
    long[] left = in.longs(0);
    long[] right = in.longs(1);
    long[] out = in.newLongs();
    for (int row = 0; row < in.count(); row++) {
      out[row] = operation.applyAsLong(left[row], right[row]);
    }
    return ExactRange.check(in.result(out), in.type(0), "a shift", in.scratch());
  }

  static long shiftLeft(long value, long count) {
    if (value < 0 || count < 0 || (value != 0 && count >= Long.numberOfLeadingZeros(value))) {
      throw Fault.OUT_OF_RANGE.error("Cannot shift %d left by %d", value, count);
    }
    return value << count;
  }

  static Binding count(Signature call) {
    DataType type = call.arity(1).assume(0, DataType.BIGINT).type(0);
    long mask =
        switch (type.kind()) {
          case TINYINT -> 0xFFL;
          case SMALLINT -> 0xFFFFL;
          case INTEGER -> 0xFFFFFFFFL;
          default -> -1L;
        };
    return call.require(type.isInteger())
        .boxed(DataType.TINYINT, row -> Long.bitCount(row.integer(0) & mask));
  }
}
