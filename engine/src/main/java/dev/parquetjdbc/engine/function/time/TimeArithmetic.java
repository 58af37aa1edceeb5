package dev.parquetjdbc.engine.function.time;

import static dev.parquetjdbc.vectors.DataType.BIGINT;
import static dev.parquetjdbc.vectors.DataType.DATE;
import static dev.parquetjdbc.vectors.DataType.DOUBLE;
import static dev.parquetjdbc.vectors.DataType.INTERVAL;
import static dev.parquetjdbc.vectors.Interval.MICROS_PER_DAY;

import dev.parquetjdbc.engine.function.Coercion;
import dev.parquetjdbc.engine.function.cast.Casts;
import dev.parquetjdbc.engine.function.kernel.Arguments;
import dev.parquetjdbc.engine.function.kernel.Binding;
import dev.parquetjdbc.engine.function.kernel.ExactMath;
import dev.parquetjdbc.engine.function.kernel.ExactRange;
import dev.parquetjdbc.engine.function.kernel.Row;
import dev.parquetjdbc.engine.function.kernel.Signature;
import dev.parquetjdbc.engine.function.number.Arithmetic;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.DataType.Kind;
import dev.parquetjdbc.vectors.ExactBuilder;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.Interval;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.WideVector;
import dev.parquetjdbc.vectors.text.IntervalText;
import java.math.RoundingMode;
import java.time.LocalTime;

/** The arithmetic operators on dates, times, timestamps and intervals. */
public final class TimeArithmetic {
  private TimeArithmetic() {}

  public static Binding add(Signature call) {
    if (rank(call.type(0)) < rank(call.type(1))) {
      return Binding.to("+", call.get(1), call.get(0));
    }
    if (call.is(0, Kind.DATE) && call.is(1, Kind.TIME)) {
      DataType type = DataType.timestamp(Math.max(6, call.type(1).precision()));
      return call.returns(
          type,
          in ->
              new LocalTimes(in.longs(0), in.longs(1), in.count(), in.scratch())
                  .pack(type, in.zone()));
    }
    return move(call, 1);
  }

  /** Addition puts the operand of higher rank first. */
  private static int rank(DataType type) {
    return switch (type.kind()) {
      case DATE, TIMESTAMP, TIMESTAMP_TZ -> 3;
      case TIME -> 2;
      case INTERVAL -> 1;
      default -> 0;
    };
  }

  public static Binding subtract(Signature call) {
    if (call.is(1, Kind.INTERVAL)) {
      return move(call.assume(0, DataType.TIMESTAMP), -1);
    }
    boolean span =
        call.literal(1) instanceof String text
            ? IntervalText.parse(text) != null
            : call.type(1).isNumeric();
    if (span || call.is(0, Kind.INTERVAL)) {
      return move(call, -1);
    }
    DataType common = call.unifyAll();
    if (common.kind() == Kind.DATE) {
      return call.cheap()
          .returns(BIGINT, in -> ExactMath.subtract(in.vector(0), in.vector(1), in.scratch()));
    }
    return call.returns(INTERVAL, TimeArithmetic::between);
  }

  private static Vector between(Arguments in) {
    FlatVector left = in.vector(0);
    FlatVector right = in.vector(1);
    if (LocalTimes.isShifted(in.type(0), in.zone())) {
      left = Casts.argument(in, 0, DataType.timestamp(in.type(0).scale()));
      right = Casts.argument(in, 1, DataType.timestamp(in.type(0).scale()));
    }
    FlatVector units = ExactMath.subtract(left, right, in.scratch());
    FlatVector micros =
        ExactMath.shift(units, 6 - in.type(0).scale(), RoundingMode.DOWN, in.scratch());
    return ExactRange.check(micros, INTERVAL, "subtraction", in.scratch());
  }

  private static Binding move(Signature call, int sign) {
    DataType from = call.type(0);
    if (from.kind() == Kind.DATE && (call.type(1).isNumeric() || call.is(1, Kind.NULL))) {
      return call.takes(DATE, BIGINT)
          .cheap()
          .returns(DATE, in -> plus(in, in.vector(0), in.vector(1), sign, DATE));
    }
    call.coerce(1, INTERVAL);
    if (from.kind() == Kind.INTERVAL) {
      return call.boxed(INTERVAL, row -> plus(row.interval(0), times(row.interval(1), sign)));
    }
    if (from.kind() == Kind.TIME) {
      return call.boxed(
          from,
          row ->
              row.get(0, LocalTime.class)
                  .plusNanos(row.interval(1).micros() % MICROS_PER_DAY * 1000 * sign));
    }
    call.require(Coercion.isTemporal(from));
    DataType type = Coercion.timestampFor(from);
    return call.cast(0, type).returns(type, in -> moveTimestamps(in, sign));
  }

  private static Vector plus(
      Arguments in, FlatVector left, FlatVector right, int sign, DataType type) {
    Scratch scratch = in.scratch();
    FlatVector sum =
        sign > 0 ? ExactMath.add(left, right, scratch) : ExactMath.subtract(left, right, scratch);
    return ExactRange.check(sum, type, "date arithmetic", scratch);
  }

  /** Months and whole days move the wall clock; the rest of the interval moves the instant. */
  private static Vector moveTimestamps(Arguments in, int sign) {
    DataType type = in.type(0);
    FlatVector moved = in.vector(0);
    FlatVector micros = in.vector(1);
    if (micros instanceof WideVector || LocalTimes.isShifted(type, in.zone())) {
      LocalTimes times = LocalTimes.of(in, 0);
      long[] days = in.newLongs();
      long[] rest = in.newLongs();
      Interval span = new Interval(0, 0);
      for (int row = 0; row < in.count(); row++) {
        if (row == 0 || !repeats(micros, row)) {
          span = Interval.unpack(WideVector.valueAt(micros, row));
        }
        days[row] =
            Civil.plusMonths(times.days()[row], (long) sign * span.months())
                + sign * (span.micros() / MICROS_PER_DAY);
        rest[row] = span.micros() % MICROS_PER_DAY;
      }
      moved = keepUnmoved(in, times, days);
      micros = in.result(rest);
    }
    return plus(in, moved, ExactMath.shift(micros, type.scale() - 6, in.scratch()), sign, type);
  }

  private static boolean repeats(FlatVector exact, int row) {
    return exact instanceof LongVector longs
        ? longs.values()[row] == longs.values()[row - 1]
        : WideVector.valueAt(exact, row).equals(WideVector.valueAt(exact, row - 1));
  }

  /** A clock time can happen twice, so a row that stays on its day must keep its instant. */
  private static FlatVector keepUnmoved(Arguments in, LocalTimes times, long[] days) {
    FlatVector moved =
        new LocalTimes(days, times.nanos(), in.count(), in.scratch()).pack(in.type(0), in.zone());
    if (!LocalTimes.isShifted(in.type(0), in.zone())) {
      return moved;
    }
    ExactBuilder out = new ExactBuilder();
    for (int row = 0; row < in.count(); row++) {
      out.append(days[row] == times.days()[row] ? in.vector(0) : moved, row);
    }
    return out.build();
  }

  public static Binding negate(Signature call) {
    return call.takes(INTERVAL).boxed(INTERVAL, row -> times(row.interval(0), -1));
  }

  public static Binding multiply(Signature call) {
    if (!call.is(0, Kind.INTERVAL)) {
      return Binding.to("*", call.get(1), call.get(0));
    }
    if (!call.type(1).isInteger()) {
      return call.takes(INTERVAL, DOUBLE)
          .boxed(INTERVAL, row -> scaled(row.interval(0), row.real(1)));
    }
    return call.takes(INTERVAL, BIGINT).returns(INTERVAL, TimeArithmetic::multiples);
  }

  private static Vector multiples(Arguments in) {
    return in.vector(0) instanceof LongVector micros
        ? ExactRange.check(
            ExactMath.multiply(micros, in.vector(1), in.scratch()),
            INTERVAL,
            "multiplication",
            in.scratch())
        : Row.map(in, INTERVAL, row -> times(row.interval(0), row.integer(1)));
  }

  public static Binding divide(Signature call) {
    return call.takes(INTERVAL, DOUBLE)
        .boxed(INTERVAL, row -> scaled(row.interval(0), 1 / Arithmetic.divisor(row.real(1))));
  }

  static Interval plus(Interval left, Interval right) {
    return new Interval(
        Math.addExact(left.months(), right.months()), Math.addExact(left.micros(), right.micros()));
  }

  static Interval times(Interval interval, long count) {
    return new Interval(
        Math.toIntExact(Math.multiplyExact(count, interval.months())),
        Math.multiplyExact(count, interval.micros()));
  }

  /** A fraction of a month becomes that fraction of thirty days. */
  static Interval scaled(Interval interval, double factor) {
    double months = interval.months() * factor;
    double days = Math.rint((months - (int) months) * 30e6) / 1e6;
    double micros = Math.rint(interval.micros() * factor + days * MICROS_PER_DAY);
    if (!(Math.abs(months) <= Integer.MAX_VALUE && Math.abs(micros) < 0x1p63)) {
      throw Fault.DATETIME_OVERFLOW.error(
          "%s times %s is out of range for INTERVAL", interval, factor);
    }
    return new Interval((int) months, (long) micros);
  }
}
