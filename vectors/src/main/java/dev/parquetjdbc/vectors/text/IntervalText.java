package dev.parquetjdbc.vectors.text;

import dev.parquetjdbc.vectors.Interval;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads intervals as PostgreSQL and DuckDB do: {@code 1 year 2.5 days 03:04:05 ago}. */
public final class IntervalText {
  private static final long SECOND = 1_000_000;

  private IntervalText() {}

  /** The interval, or null if the text is not one. */
  public static @Nullable Interval parse(String text) {
    try {
      return sum(new TextCursor(text.strip()));
    } catch (ArithmeticException tooLong) {
      return null;
    }
  }

  /** One of the unit, under any of its names, or null if there is no such unit. */
  public static @Nullable Interval unit(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "millennium", "millennia", "millenniums", "mil", "mils" -> new Interval(12_000, 0);
      case "century", "centuries", "cent", "c" -> new Interval(1200, 0);
      case "decade", "decades", "dec", "decs" -> new Interval(120, 0);
      case "year", "years", "yr", "yrs", "y" -> new Interval(12, 0);
      case "quarter", "quarters" -> new Interval(3, 0);
      case "month", "months", "mon", "mons" -> new Interval(1, 0);
      case "week", "weeks", "w" -> new Interval(0, 7 * Interval.MICROS_PER_DAY);
      case "day", "days", "d" -> new Interval(0, Interval.MICROS_PER_DAY);
      case "hour", "hours", "hr", "hrs", "h" -> new Interval(0, 3600 * SECOND);
      case "minute", "minutes", "min", "mins", "m" -> new Interval(0, 60 * SECOND);
      case "second", "seconds", "sec", "secs", "s" -> new Interval(0, SECOND);
      case "millisecond", "milliseconds", "msec", "msecs", "ms" -> new Interval(0, 1000);
      case "microsecond", "microseconds", "usec", "usecs", "us" -> new Interval(0, 1);
      default -> null;
    };
  }

  private static @Nullable Interval sum(TextCursor cursor) {
    cursor.accept('@');
    int months = 0;
    long micros = 0;
    do {
      cursor.skipSpaces();
      Interval term = term(cursor);
      if (term == null) {
        return null;
      }
      months = Math.addExact(months, term.months());
      micros = Math.addExact(micros, term.micros());
      cursor.accept(',');
      cursor.skipSpaces();
      if (cursor.accept("ago")) {
        return cursor.atEnd() ? new Interval(-months, -micros) : null;
      }
    } while (!cursor.atEnd());
    return new Interval(months, micros);
  }

  private static @Nullable Interval term(TextCursor cursor) {
    int sign = cursor.sign();
    long whole = cursor.number(18);
    if (whole < 0) {
      return null;
    }
    if (cursor.accept(':')) {
      return clock(sign, whole, cursor);
    }
    BigDecimal count =
        BigDecimal.valueOf(cursor.accept('.') ? cursor.billionths() : 0, 9)
            .add(BigDecimal.valueOf(whole));
    cursor.skipSpaces();
    Interval unit = unit(cursor.atEnd() ? "second" : cursor.word());
    return unit == null ? null : times(unit, sign < 0 ? count.negate() : count);
  }

  /** Fractions of a year become whole months, and fractions of a month whole days. */
  private static Interval times(Interval unit, BigDecimal count) {
    BigDecimal months = count.multiply(BigDecimal.valueOf(unit.months()));
    long days =
        unit.months() >= 12
            ? 0
            : months.remainder(BigDecimal.ONE).multiply(BigDecimal.valueOf(30)).longValue();
    BigDecimal micros = count.multiply(BigDecimal.valueOf(unit.micros()));
    return new Interval(
        months.toBigInteger().intValueExact(),
        micros.toBigInteger().longValueExact() + days * Interval.MICROS_PER_DAY);
  }

  private static @Nullable Interval clock(int sign, long hours, TextCursor cursor) {
    long minutes = cursor.number(2);
    long seconds = cursor.accept(':') ? cursor.number(2) : 0;
    long fraction = cursor.accept('.') ? cursor.billionths() / 1000 : 0;
    if ((minutes | seconds) < 0 || minutes > 59 || seconds > 59) {
      return null;
    }
    long rest = (minutes * 60 + seconds) * SECOND + fraction;
    return new Interval(0, sign * Math.addExact(Math.multiplyExact(hours, 3600 * SECOND), rest));
  }
}
