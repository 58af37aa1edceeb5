package dev.parquetjdbc.parquet.conversion;

import dev.parquetjdbc.parquet.metadata.Version;
import dev.parquetjdbc.parquet.schema.Node;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.ExactBuilder;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Values;
import dev.parquetjdbc.vectors.WideVector;
import dev.parquetjdbc.vectors.scan.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Spark before version 3, and later in its LEGACY mode, counts days before October 1582 in the
 * Julian calendar, and times before 1900 without local mean time. This moves such values to the
 * same date and clock time in the proleptic Gregorian calendar.
 *
 * @param dates whether DATE and UTC-adjusted TIMESTAMP columns are affected
 * @param zone the writer's time zone
 */
public record LegacyCalendar(boolean dates, boolean int96, String zone) {
  private static final String PREFIX = "org.apache.spark.";
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long FIRST_GREGORIAN_DAY = -141_427;
  private static final long FIRST_SECOND_OF_1900 = -2_208_988_800L;

  /** From 1 March of the Julian year 0 to 1970. */
  private static final long JULIAN_DAYS_TO_1970 = 719_470;

  /** What a footer's keys say. Files that name no zone are taken to be from UTC. */
  public static LegacyCalendar of(Map<String, String> keyValues) {
    String version = keyValues.get(PREFIX + "version");
    return new LegacyCalendar(
        keyValues.containsKey(PREFIX + "legacyDateTime") || isBefore(version, 3, 0),
        keyValues.containsKey(PREFIX + "legacyINT96") || isBefore(version, 3, 1),
        keyValues.getOrDefault(PREFIX + "timeZone", "UTC"));
  }

  private static boolean isBefore(@Nullable String version, int major, int minor) {
    return version != null && Version.parse(version).isBefore(major, minor);
  }

  public boolean affects(Node.Leaf leaf) {
    DataType.Kind kind = leaf.type().kind();
    return leaf.isInt96()
        ? int96 && kind != DataType.Kind.NULL
        : dates && (kind == DataType.Kind.DATE || kind == DataType.Kind.TIMESTAMP_TZ);
  }

  /** Whether a value of an affected column is too late for the calendars to differ. */
  public static boolean isModern(DataType type, Scalar.Exact value) {
    long first = type.kind() == DataType.Kind.DATE ? FIRST_GREGORIAN_DAY : FIRST_SECOND_OF_1900;
    // Rebasing moves values by days, so one that lands near the edge may have crossed it.
    long margin = type.kind() == DataType.Kind.DATE ? 1 : 2 * SECONDS_PER_DAY;
    return value.value().compareTo(BigDecimal.valueOf(first + margin)) >= 0;
  }

  FlatVector rebase(DataType type, FlatVector values) {
    return type.kind() == DataType.Kind.DATE
        ? rebaseDates((LongVector) values)
        : rebaseTimestamps(values, type.scale());
  }

  private static LongVector rebaseDates(LongVector dates) {
    long[] days = dates.values();
    for (int i = 0; i < dates.size(); i++) {
      days[i] = rebaseDay(days[i]);
    }
    return new LongVector(days, null, dates.size());
  }

  private static long rebaseDay(long day) {
    if (day >= FIRST_GREGORIAN_DAY) {
      return day;
    }
    // Years that start in March end with their leap day, so only the year need be found.
    long sinceYearZero = day + JULIAN_DAYS_TO_1970;
    long year = Math.floorDiv(4 * sinceYearZero + 3, 1461);
    long dayOfYear = sinceYearZero - Math.floorDiv(1461 * year, 4);
    return LocalDate.of((int) year, 3, 1).toEpochDay() + dayOfYear;
  }

  private FlatVector rebaseTimestamps(FlatVector stamps, int scale) {
    long perSecond = Values.powerOfTen(scale);
    if (stamps instanceof LongVector longs
        && longs.withExactBounds().min() >= FIRST_SECOND_OF_1900 * perSecond) {
      return stamps;
    }
    TimeZone writerZone = writerZone();
    ExactBuilder rebased = new ExactBuilder();
    for (int i = 0; i < stamps.size(); i++) {
      long second = Values.timestampAt(stamps, i, scale).toEpochSecond(ZoneOffset.UTC);
      long shift = second < FIRST_SECOND_OF_1900 ? rebaseSecond(second, writerZone) - second : 0;
      rebased.appendWide(
          WideVector.valueAt(stamps, i)
              .add(BigInteger.valueOf(shift).multiply(BigInteger.valueOf(perSecond))));
    }
    return rebased.build();
  }

  private TimeZone writerZone() {
    try {
      return TimeZone.getTimeZone(ZoneId.of(zone, ZoneId.SHORT_IDS));
    } catch (DateTimeException e) {
      throw Fault.UNSUPPORTED.error("Spark wrote it in the unknown time zone %s", zone);
    }
  }

  private static long rebaseSecond(long second, TimeZone zone) {
    long local = second + zone.getOffset(1000 * second) / 1000;
    long day = rebaseDay(Math.floorDiv(local, SECONDS_PER_DAY));
    long rebased = day * SECONDS_PER_DAY + Math.floorMod(local, SECONDS_PER_DAY);
    return LocalDateTime.ofEpochSecond(rebased, 0, ZoneOffset.UTC)
        .atZone(zone.toZoneId())
        .toEpochSecond();
  }
}
