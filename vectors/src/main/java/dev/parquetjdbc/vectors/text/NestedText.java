package dev.parquetjdbc.vectors.text;

import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Field;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads arrays, maps and rows from text, in JSON or as DuckDB or PostgreSQL write them: {@code [1,
 * 2]}, {@code {1,2}}, {@code {'a': 1}}, {@code {a=1}} or {@code (1, 2)}.
 */
public final class NestedText {
  private NestedText() {}

  /** The type with every value that is not nested as VARCHAR. */
  public static DataType withTextLeaves(DataType type) {
    if (!type.isNested()) {
      return DataType.VARCHAR;
    }
    List<Field> fields =
        type.fields().stream()
            .map(field -> new Field(field.name(), withTextLeaves(field.type())))
            .toList();
    return new DataType(type.kind(), 0, 0, fields);
  }

  /** A boxed value of {@link #withTextLeaves}, or null if the text has another shape. */
  public static @Nullable Object parse(DataType type, String text) {
    try {
      return nested(type, text.strip());
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }

  private static @Nullable Object value(DataType type, String text) {
    if (text.equalsIgnoreCase("null")) {
      return null;
    }
    return type.isNested() ? nested(type, unquoted(text)) : unquoted(text);
  }

  private static Object nested(DataType type, String text) {
    int bracket = text.length() < 2 ? -1 : "[{(".indexOf(text.charAt(0));
    require(bracket >= 0 && text.charAt(text.length() - 1) == "]})".charAt(bracket));
    String inside = text.substring(1, text.length() - 1);
    List<String> items = inside.isBlank() ? List.of() : split(inside, ",", Integer.MAX_VALUE);
    return switch (type.kind()) {
      case ARRAY -> items.stream().map(item -> value(type.element(), item)).toList();
      case MAP -> map(type, items);
      default -> text.charAt(0) == '{' ? rowByName(type, items) : rowByPosition(type, items);
    };
  }

  private static Object map(DataType type, List<String> items) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    for (String item : items) {
      List<String> pair = pair(item);
      Object key = value(type.fieldType(0), pair.get(0));
      require(key != null && !map.containsKey(key));
      map.put(key, value(type.fieldType(1), pair.get(1)));
    }
    return map;
  }

  private static Object rowByName(DataType type, List<String> items) {
    Map<String, String> members = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    items.stream()
        .map(NestedText::pair)
        .forEach(pair -> members.put(unquoted(pair.get(0)), pair.get(1)));
    return rowByPosition(
        type,
        type.fields().stream().map(field -> members.getOrDefault(field.name(), "null")).toList());
  }

  private static Object rowByPosition(DataType type, List<String> items) {
    require(items.size() == type.fields().size());
    return IntStream.range(0, items.size())
        .mapToObj(i -> value(type.fieldType(i), items.get(i)))
        .toList();
  }

  private static List<String> pair(String item) {
    List<String> pair = split(item, ":=", 2);
    require(pair.size() == 2);
    return pair;
  }

  /** Splits at the separators that are outside quotes and brackets. */
  private static List<String> split(String text, String separators, int limit) {
    List<String> items = new ArrayList<>();
    int start = 0;
    int depth = 0;
    char quote = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (quote != 0) {
        at += c == '\\' ? 1 : 0;
        quote = c == quote ? 0 : quote;
      } else if (c == '"' || c == '\'') {
        quote = c;
      } else if (depth == 0 && items.size() + 1 < limit && separators.indexOf(c) >= 0) {
        items.add(text.substring(start, at).strip());
        start = at + 1;
      } else {
        depth += "[{(".indexOf(c) >= 0 ? 1 : "]})".indexOf(c) >= 0 ? -1 : 0;
      }
    }
    require(depth == 0 && quote == 0);
    items.add(text.substring(start).strip());
    return items;
  }

  private static String unquoted(String text) {
    int end = text.length() - 1;
    if (end < 1 || "\"'".indexOf(text.charAt(0)) < 0 || text.charAt(end) != text.charAt(0)) {
      return text;
    }
    StringBuilder out = new StringBuilder();
    for (int at = 1; at < end; at++) {
      char c = text.charAt(at);
      if (c != '\\') {
        out.append(c);
      } else if (text.charAt(++at) == 'u' && at + 4 < end) {
        out.append((char) HexFormat.fromHexDigits(text, at + 1, at + 5));
        at += 4;
      } else {
        int control = "bfnrt".indexOf(text.charAt(at));
        out.append(control < 0 ? text.charAt(at) : "\b\f\n\r\t".charAt(control));
      }
    }
    return out.toString();
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException();
    }
  }
}
