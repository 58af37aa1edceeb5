package dev.parquetjdbc.vectors;

import java.math.BigInteger;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.StringJoiner;

/**
 * A span of months and of microseconds, a day being 24 hours.
 *
 * <p>A vector holds it as the exact integer {@code months * 2^64 + micros}: a span without months
 * is a plain long, and adding, negating or multiplying that integer does the same to both parts.
 */
public record Interval(int months, long micros) {
  public static final long MICROS_PER_DAY = 86_400_000_000L;

  public static Interval unpack(BigInteger packed) {
    long micros = packed.longValue();
    return new Interval(
        packed.subtract(BigInteger.valueOf(micros)).shiftRight(Long.SIZE).intValueExact(), micros);
  }

  public BigInteger pack() {
    return BigInteger.valueOf(months).shiftLeft(Long.SIZE).add(BigInteger.valueOf(micros));
  }

  /** As PostgreSQL and DuckDB write it: {@code 1 year 2 months 3 days 04:05:06.7}. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(" ");
    addPart(text, months / 12, "year");
    addPart(text, months % 12, "month");
    addPart(text, micros / MICROS_PER_DAY, "day");
    long time = micros % MICROS_PER_DAY;
    if (time != 0 || text.length() == 0) {
      text.add(
          (time < 0 ? "-" : "")
              + DateTimeFormatter.ISO_LOCAL_TIME.format(
                  LocalTime.ofNanoOfDay(Math.abs(time) * 1000)));
    }
    return text.toString();
  }

  private static void addPart(StringJoiner text, long count, String unit) {
    if (count != 0) {
      text.add(count + " " + unit + (Math.abs(count) == 1 ? "" : "s"));
    }
  }
}
