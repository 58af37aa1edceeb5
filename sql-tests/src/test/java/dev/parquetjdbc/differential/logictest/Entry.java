package dev.parquetjdbc.differential.logictest;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One record of a sqllogictest file: a statement that must succeed, or a query.
 *
 * @param heading such as {@code statement ok} or {@code query IIT rowsort}
 * @param expected SQLite's values, one a line, or a line with their hash
 */
record Entry(String heading, String sql, List<String> expected) {
  /** Reads the records, leaving out those that are only for one product. */
  static List<Entry> read(String text) {
    List<Entry> entries = new ArrayList<>();
    List<String> block = new ArrayList<>();
    for (String line : (Iterable<String>) (text + "\n\n").lines()::iterator) {
      if (line.isEmpty()) {
        parse(block).ifPresent(entries::add);
        block.clear();
      } else if (!line.startsWith("#")) {
        block.add(line);
      }
    }
    return entries;
  }

  private static Optional<Entry> parse(List<String> block) {
    int start = 0;
    while (start < block.size() && block.get(start).startsWith("skipif")) {
      start++;
    }
    String heading = start < block.size() ? block.get(start) : "";
    if (!heading.startsWith("query") && !heading.startsWith("statement ok")) {
      return Optional.empty();
    }
    int divider = block.contains("----") ? block.indexOf("----") : block.size();
    return Optional.of(
        new Entry(
            heading,
            String.join("\n", block.subList(start + 1, divider)),
            List.copyOf(block.subList(Math.min(divider + 1, block.size()), block.size()))));
  }

  boolean isQuery() {
    return heading.startsWith("query");
  }
}
