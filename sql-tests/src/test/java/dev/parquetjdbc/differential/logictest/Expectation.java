package dev.parquetjdbc.differential.logictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks rows against what SQLite recorded, by printing them as sqllogictest does. */
final class Expectation {
  private Expectation() {}

  static boolean isMet(Entry query, List<List<Object>> rows) {
    String[] heading = query.heading().split(" ", -1);
    String types = heading[1];
    if (!rows.isEmpty() && rows.get(0).size() != types.length()) {
      return false;
    }
    Stream<String[]> printed = rows.stream().map(row -> print(row, types));
    String sort = heading.length > 2 ? heading[2] : "nosort";
    Stream<String> values =
        (sort.equals("rowsort") ? printed.sorted(Arrays::compare) : printed).flatMap(Stream::of);
    List<String> lines = (sort.equals("valuesort") ? values.sorted() : values).toList();
    return lines.equals(query.expected()) || List.of(hash(lines)).equals(query.expected());
  }

  private static String[] print(List<Object> row, String types) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> print(row.get(i), types.charAt(i)))
        .toArray(String[]::new);
  }

  private static String print(@Nullable Object value, char type) {
    if (value instanceof Boolean truth) {
      return truth ? "1" : "0";
    } else if (value instanceof String && type == 'I') {
      return "0"; // SQLite's integer for a word.
    } else if (value instanceof Number number && type == 'I') {
      return String.valueOf(number.longValue());
    } else if (value instanceof Number number && type == 'R') {
      return String.format(Locale.ROOT, "%.3f", number.doubleValue());
    }
    return "".equals(value) ? "(empty)" : Objects.toString(value, "NULL");
  }

  private static String hash(List<String> values) {
    try {
      byte[] text = values.stream().map(value -> value + "\n").collect(joining()).getBytes(UTF_8);
      byte[] digest = MessageDigest.getInstance("MD5").digest(text);
      return values.size() + " values hashing to " + HexFormat.of().formatHex(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
