package dev.parquetjdbc.engine.function.time;

import static dev.parquetjdbc.vectors.DataType.BIGINT;
import static dev.parquetjdbc.vectors.DataType.INTERVAL;
import static dev.parquetjdbc.vectors.DataType.TIMESTAMP;
import static dev.parquetjdbc.vectors.DataType.VARCHAR;

import dev.parquetjdbc.engine.function.Coercion;
import dev.parquetjdbc.engine.function.kernel.Arguments;
import dev.parquetjdbc.engine.function.kernel.Binding;
import dev.parquetjdbc.engine.function.kernel.Configured;
import dev.parquetjdbc.engine.function.kernel.Signature;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.Interval;
import dev.parquetjdbc.vectors.Vector;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The distance between two dates or times, in units or as an interval. */
final class Differences {
  private Differences() {}

  /** Counts whole units if {@code whole}, and otherwise the boundaries between units. */
  static Binding inUnits(Signature call, boolean whole) {
    call.arity(3).coerce(0, VARCHAR);
    if (call.isUntyped(1) && call.isUntyped(2)) {
      call.rest(1, TIMESTAMP);
    }
    return call.require(Coercion.isTemporal(call.unify(1, 2)))
        .returns(
            BIGINT,
            Configured.by(
                0,
                BIGINT,
                name -> {
                  DatePart part = DatePart.named(name);
                  return in -> count(in, part, whole);
                }));
  }

  private static Vector count(Arguments in, DatePart part, boolean whole) {
    if (part.months == 0 && part.nanos == 0 && part != DatePart.ISOYEAR) {
      throw Fault.INVALID_ARGUMENT.error("%s is not a unit of time", part);
    }
    // Hours and less are elapsed time, whatever the clocks did meanwhile.
    ZoneId zone = part.isOfClock() ? ZoneOffset.UTC : in.zone();
    LocalTimes starts = LocalTimes.of(in.vector(1), in.type(1), zone, in.scratch());
    LocalTimes ends = LocalTimes.of(in.vector(2), in.type(2), zone, in.scratch());
    long[] out = in.newLongs();
    for (int row = 0; row < in.count(); row++) {
      out[row] = whole ? wholeUnits(part, starts, ends, row) : boundaries(part, starts, ends, row);
    }
    return in.result(out);
  }

  private static long boundaries(DatePart part, LocalTimes starts, LocalTimes ends, int row) {
    long start = starts.days()[row];
    long end = ends.days()[row];
    if (part.isOfClock()) {
      return Math.addExact(
          Math.multiplyExact(end - start, LocalTimes.DAY / part.nanos),
          ends.nanos()[row] / part.nanos - starts.nanos()[row] / part.nanos);
    }
    return switch (part) {
      case ISOYEAR -> part.ofDay(end) - part.ofDay(start);
      case YEAR, DECADE, CENTURY, MILLENNIUM ->
          Civil.year(end) * 12 / part.months - Civil.year(start) * 12 / part.months;
      case QUARTER, MONTH ->
          Math.floorDiv(Civil.months(end), part.months)
              - Math.floorDiv(Civil.months(start), part.months);
      case WEEK, YEARWEEK -> (end - start) / 7;
      default -> end - start;
    };
  }

  private static long wholeUnits(DatePart part, LocalTimes starts, LocalTimes ends, int row) {
    long days = ends.days()[row] - starts.days()[row];
    long nanos = ends.nanos()[row] - starts.nanos()[row];
    if (days < 0 || (days == 0 && nanos < 0)) {
      return -wholeUnits(part, ends, starts, row);
    }
    if (part.isOfClock()) {
      return Math.addExact(
          Math.multiplyExact(days, LocalTimes.DAY / part.nanos), Math.floorDiv(nanos, part.nanos));
    }
    if (part.nanos > 0) {
      return (days - (nanos < 0 ? 1 : 0)) / (part.nanos / LocalTimes.DAY);
    }
    long months = Civil.months(ends.days()[row]) - Civil.months(starts.days()[row]);
    long spare = ends.days()[row] - Civil.plusMonths(starts.days()[row], months);
    return (months - (spare < 0 || (spare == 0 && nanos < 0) ? 1 : 0))
        / (part == DatePart.ISOYEAR ? 12 : part.months);
  }

  static Binding age(Signature call) {
    return call.takes(TIMESTAMP, TIMESTAMP)
        .boxed(
            INTERVAL, row -> age(row.get(0, LocalDateTime.class), row.get(1, LocalDateTime.class)));
  }

  /** Subtracts field by field, borrowing the length of the earlier month. */
  private static Interval age(LocalDateTime end, LocalDateTime start) {
    if (end.isBefore(start)) {
      return TimeArithmetic.times(age(start, end), -1);
    }
    int months =
        (end.getYear() - start.getYear()) * 12 + end.getMonthValue() - start.getMonthValue();
    long micros =
        (end.getDayOfMonth() - start.getDayOfMonth()) * Interval.MICROS_PER_DAY
            + (end.toLocalTime().toNanoOfDay() - start.toLocalTime().toNanoOfDay()) / 1000;
    return micros >= 0
        ? new Interval(months, micros)
        : new Interval(
            months - 1, micros + start.toLocalDate().lengthOfMonth() * Interval.MICROS_PER_DAY);
  }
}
