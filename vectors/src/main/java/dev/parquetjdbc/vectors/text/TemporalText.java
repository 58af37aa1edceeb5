package dev.parquetjdbc.vectors.text;

import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Values;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Dates and times to and from ISO-like text. The parsers return null for anything else. */
public final class TemporalText {
  private static final long NANOS_PER_DAY = 86_400_000_000_000L;
  private static final int MAX_YEAR = 5_881_579;

  private TemporalText() {}

  /** A date and time as written, with the zone or offset that followed it, if any. */
  public record Written(LocalDateTime local, @Nullable ZoneId zone) {
    /** As a boxed DATE, TIMESTAMP or TIMESTAMP WITH TIME ZONE. */
    public Object as(DataType type, ZoneId defaultZone) {
      return switch (type.kind()) {
        case DATE -> local.toLocalDate();
        case TIMESTAMP -> local;
        default -> instant(defaultZone);
      };
    }

    /** The instant, in UTC. Of a time that happens twice, it is the later. */
    public OffsetDateTime instant(ZoneId defaultZone) {
      return local
          .atZone(zone == null ? defaultZone : zone)
          .withLaterOffsetAtOverlap()
          .toInstant()
          .atOffset(ZoneOffset.UTC);
    }
  }

  public static String of(LocalDate date) {
    return append(new TextBuffer(10), date).toString();
  }

  public static String of(LocalTime time) {
    return append(new TextBuffer(18), time).toString();
  }

  public static String of(LocalDateTime timestamp) {
    return append(new TextBuffer(29), timestamp).toString();
  }

  public static TextBuffer append(TextBuffer text, LocalDate date) {
    int year = date.getYear();
    text.appendPadded(year > 0 ? year : 1 - year, 4).appendAscii('-');
    text.appendPadded(date.getMonthValue(), 2).appendAscii('-');
    text.appendPadded(date.getDayOfMonth(), 2);
    return year > 0 ? text : text.append(" (BC)");
  }

  private static TextBuffer append(TextBuffer text, LocalTime time) {
    text.appendPadded(time.getHour(), 2).appendAscii(':');
    text.appendPadded(time.getMinute(), 2).appendAscii(':');
    text.appendPadded(time.getSecond(), 2);
    int fraction = time.getNano();
    if (fraction == 0) {
      return text;
    }
    int digits = 9;
    for (; fraction % 10 == 0; digits--) {
      fraction /= 10;
    }
    return text.appendAscii('.').appendPadded(fraction, digits);
  }

  public static TextBuffer append(TextBuffer text, LocalDateTime timestamp) {
    return append(append(text, timestamp.toLocalDate()).appendAscii(' '), timestamp.toLocalTime());
  }

  /** As {@code +02} or {@code -03:30}. */
  public static String of(ZoneOffset offset) {
    int seconds = offset.getTotalSeconds();
    return seconds == 0 ? "+00" : offset.getId().substring(0, seconds % 3600 == 0 ? 3 : 6);
  }

  /** Appends a number that is not negative, with zeros before it to fill the width. */
  public static StringBuilder pad(StringBuilder text, long number, int width) {
    for (int digits = width - 1; digits > 0 && number < Values.powerOfTen(digits); digits--) {
      text.append('0');
    }
    return text.append(number);
  }

  /** Reads a date, then perhaps a time after a space or a T, then perhaps a zone. */
  public static @Nullable Written parseTimestamp(String text) {
    TextCursor cursor = new TextCursor(text.strip());
    LocalDate date = date(cursor);
    if (date == null || cursor.atEnd()) {
      return date == null ? null : new Written(date.atStartOfDay(), null);
    }
    long nanos = cursor.accept('T') || cursor.skipSpaces() ? nanoOfDay(cursor) : -1;
    return nanos < 0 ? null : withZone(date.atStartOfDay().plusNanos(nanos), cursor);
  }

  /** Reads a time, or the time of a timestamp; any zone is ignored. */
  public static @Nullable LocalTime parseTime(String text) {
    TextCursor cursor = new TextCursor(text.strip());
    long nanos = nanoOfDay(cursor);
    Written written =
        nanos < 0 || nanos == NANOS_PER_DAY
            ? parseTimestamp(text)
            : withZone(LocalDate.EPOCH.atTime(LocalTime.ofNanoOfDay(nanos)), cursor);
    return written == null ? null : written.local.toLocalTime();
  }

  /** Reads an offset such as {@code +02:00}, or a zone's name in any case. */
  public static @Nullable ZoneId parseZone(String name) {
    try {
      return name.equalsIgnoreCase("UTC") ? ZoneOffset.UTC : ZoneId.of(name, ZoneId.SHORT_IDS);
    } catch (DateTimeException notAsSpelt) {
      return ZoneId.getAvailableZoneIds().stream()
          .filter(name::equalsIgnoreCase)
          .findAny()
          .map(ZoneId::of)
          .orElse(null);
    }
  }

  private static @Nullable Written withZone(LocalDateTime local, TextCursor cursor) {
    if (cursor.atEnd()) {
      return new Written(local, null);
    }
    cursor.skipSpaces();
    ZoneId zone = parseZone(cursor.token());
    return zone != null && cursor.atEnd() ? new Written(local, zone) : null;
  }

  private static @Nullable LocalDate date(TextCursor cursor) {
    int sign = cursor.accept('-') ? -1 : 1;
    long year = cursor.number(7);
    char separator = cursor.peek();
    if (year < 0 || year > MAX_YEAR || cursor.position() < 2 || "-/ \\".indexOf(separator) < 0) {
      return null;
    }
    cursor.accept(separator);
    int month = (int) cursor.number(2);
    int day = cursor.accept(separator) ? (int) cursor.number(2) : -1;
    year = cursor.accept(" (BC)") ? 1 - year : sign * year;
    boolean valid =
        month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).length(Year.isLeap(year));
    return valid ? LocalDate.of((int) year, month, day) : null;
  }

  /** Up to 24:00:00; negative if there is no time here. */
  private static long nanoOfDay(TextCursor cursor) {
    long hour = cursor.number(2);
    long minute = cursor.accept(':') ? cursor.number(2) : -1;
    long second = cursor.accept(':') ? cursor.number(2) : 0;
    int fraction = cursor.accept('.') ? cursor.billionths() : 0;
    long nanos = ((hour * 60 + minute) * 60 + second) * 1_000_000_000 + fraction;
    boolean valid = (hour | minute | second) >= 0 && minute < 60 && second < 60;
    return valid && nanos <= NANOS_PER_DAY ? nanos : -1;
  }
}
