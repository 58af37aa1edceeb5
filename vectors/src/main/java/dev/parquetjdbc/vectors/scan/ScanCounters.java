package dev.parquetjdbc.vectors.scan;

import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** How much one scan read and avoided. Any thread may add to it. */
public final class ScanCounters {
  private final LongAdder[] counts =
      Stream.generate(LongAdder::new).limit(Counter.values().length).toArray(LongAdder[]::new);

  /** What is counted. */
  public enum Counter {
    FILES_READ,
    FILES_SKIPPED,
    ROW_GROUPS_READ,
    ROW_GROUPS_SKIPPED,
    PAGES_READ,
    PAGES_SKIPPED,
    BYTES_READ,
    BYTES_SKIPPED
  }

  public void add(Counter counter, long amount) {
    counts[counter.ordinal()].add(amount);
  }

  public long get(Counter counter) {
    return counts[counter.ordinal()].sum();
  }
}
