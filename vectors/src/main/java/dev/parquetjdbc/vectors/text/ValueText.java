package dev.parquetjdbc.vectors.text;

import dev.parquetjdbc.vectors.DataType;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;

/** Renders boxed values as {@code CAST(x AS VARCHAR)} does. Nested values become JSON. */
public final class ValueText {
  private ValueText() {}

  /** The text of a value that is not null; an instant is shown in {@code zone}. */
  public static String of(DataType type, Object value, ZoneId zone) {
    return switch (type.kind()) {
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case VARBINARY -> escaped((byte[]) value);
      case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) value);
      case TIMESTAMP -> timestamp((LocalDateTime) value);
      case TIMESTAMP_TZ ->
          instant(((OffsetDateTime) value).atZoneSameInstant(zone).toOffsetDateTime());
      case ARRAY, MAP, ROW -> JsonText.of(type, value, zone);
      default -> value.toString();
    };
  }

  private static String timestamp(LocalDateTime value) {
    return value.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(value);
  }

  private static String instant(OffsetDateTime value) {
    return timestamp(value.toLocalDateTime())
        + DateTimeFormatter.ofPattern("xxx", Locale.ROOT).format(value).replace(":00", "");
  }

  private static String escaped(byte[] bytes) {
    StringBuilder text = new StringBuilder();
    for (byte b : bytes) {
      if (b >= ' ' && b <= '~' && b != '\\' && b != '\'' && b != '"') {
        text.append((char) b);
      } else {
        text.append("\\x").append(HexFormat.of().withUpperCase().toHexDigits(b));
      }
    }
    return text.toString();
  }
}
