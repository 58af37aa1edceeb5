package dev.parquetjdbc.vectors.text;

import static java.util.stream.Collectors.joining;

import dev.parquetjdbc.vectors.DataType;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Renders boxed values as compact JSON. What JSON has no form for becomes a string. */
public final class JsonText {
  private JsonText() {}

  public static String of(DataType type, @Nullable Object value, ZoneId zone) {
    if (value == null) {
      return "null";
    }
    return switch (type.kind()) {
      case ARRAY ->
          ((List<?>) value)
              .stream()
                  .map(element -> of(type.element(), element, zone))
                  .collect(joining(",", "[", "]"));
      case MAP -> map(type, (Map<?, ?>) value, zone);
      case ROW -> row(type, (List<?>) value, zone);
      default ->
          isBare(type, value)
              ? ValueText.of(type, value, zone)
              : quote(ValueText.of(type, value, zone));
    };
  }

  private static boolean isBare(DataType type, Object value) {
    return type.form() == DataType.Form.DOUBLE
        ? Double.isFinite(((Number) value).doubleValue())
        : type.isNumeric() || value instanceof Boolean;
  }

  private static String map(DataType type, Map<?, ?> map, ZoneId zone) {
    StringJoiner members = new StringJoiner(",", "{", "}");
    map.forEach(
        (key, value) ->
            members.add(
                quote(key == null ? "null" : ValueText.of(type.fieldType(0), key, zone))
                    + ":"
                    + of(type.fieldType(1), value, zone)));
    return members.toString();
  }

  private static String row(DataType type, List<?> values, ZoneId zone) {
    StringJoiner members = new StringJoiner(",", "{", "}");
    for (int i = 0; i < values.size(); i++) {
      members.add(
          quote(type.fields().get(i).name()) + ":" + of(type.fieldType(i), values.get(i), zone));
    }
    return members.toString();
  }

  /** The text as a JSON string. */
  public static String quote(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '"', '\\' -> json.append('\\').append(c);
        case '\n' -> json.append("\\n");
        case '\r' -> json.append("\\r");
        case '\t' -> json.append("\\t");
        default -> json.append(c < ' ' ? "\\u" + HexFormat.of().toHexDigits(c) : c);
      }
    }
    return json.append('"').toString();
  }
}
