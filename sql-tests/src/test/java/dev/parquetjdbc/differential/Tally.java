package dev.parquetjdbc.differential;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.TreeMap;

/** How many queries met each verdict. */
public final class Tally<V extends Enum<V>> {
  private final Map<V, Integer> counts = new TreeMap<>();

  public void add(V verdict) {
    counts.merge(verdict, 1, Integer::sum);
  }

  public int count(V verdict) {
    return counts.getOrDefault(verdict, 0);
  }

  public int total() {
    return counts.values().stream().mapToInt(Integer::intValue).sum();
  }

  @Override
  public String toString() {
    return counts.entrySet().stream()
        .map(entry -> entry.getValue() + " " + entry.getKey())
        .collect(joining(", ", total() + " queries: ", ""));
  }
}
