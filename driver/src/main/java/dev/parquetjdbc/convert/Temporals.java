package dev.parquetjdbc.convert;

import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.Interval;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Dates, times and instants from each other and from text. Null means that no conversion exists.
 */
final class Temporals {
  private static final DateTimeFormatter DATE_AND_MORE =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendPattern("[ ]['T']")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[ ]")
          .optionalStart()
          .parseLenient()
          .appendOffset("+HH:mm:ss", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Temporals() {}

  /**
   * The most exact of OffsetDateTime, LocalDateTime, LocalDate and LocalTime that the text gives.
   */
  static TemporalAccessor parse(String text) {
    String trimmed = text.strip();
    try {
      return trimmed.indexOf(':') == 2
          ? LocalTime.parse(trimmed)
          : DATE_AND_MORE.parseBest(
              trimmed, OffsetDateTime::from, LocalDateTime::from, LocalDate::from);
    } catch (DateTimeParseException e) {
      throw Fault.INVALID_DATETIME.error("'%s' is not a date or a time", text);
    }
  }

  static @Nullable LocalDateTime toLocal(Object value, ZoneId zone) {
    if (value instanceof LocalDate date) {
      return date.atStartOfDay();
    } else if (value instanceof LocalTime time) {
      return time.atDate(LocalDate.EPOCH);
    } else if (value instanceof OffsetDateTime instant) {
      return instant.atZoneSameInstant(zone).toLocalDateTime();
    }
    return value instanceof LocalDateTime local ? local : null;
  }

  static @Nullable LocalDate toDate(Object value, ZoneId zone) {
    LocalDateTime local = value instanceof LocalTime ? null : toLocal(value, zone);
    return local == null ? null : local.toLocalDate();
  }

  static @Nullable LocalTime toTime(Object value, ZoneId zone) {
    LocalDateTime local = value instanceof LocalDate ? null : toLocal(value, zone);
    return local == null ? null : local.toLocalTime();
  }

  static Duration toDuration(Interval interval) {
    if (interval.months() != 0) {
      throw Fault.INVALID_CAST.error("'%s' has months, which a Duration cannot hold", interval);
    }
    return Duration.of(interval.micros(), ChronoUnit.MICROS);
  }

  static Period toPeriod(Interval interval) {
    if (interval.micros() % Interval.MICROS_PER_DAY != 0) {
      throw Fault.INVALID_CAST.error(
          "'%s' has part of a day, which a Period cannot hold", interval);
    }
    return Period.of(0, interval.months(), (int) (interval.micros() / Interval.MICROS_PER_DAY))
        .normalized();
  }
}
