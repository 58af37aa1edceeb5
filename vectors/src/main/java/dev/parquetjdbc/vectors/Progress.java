package dev.parquetjdbc.vectors;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The rows that a statement's scans have set out to read, and have reached. Any thread may use it.
 */
public final class Progress {
  private final AtomicLong expected = new AtomicLong();
  private final AtomicLong reached = new AtomicLong();

  public void expect(long rows) {
    expected.addAndGet(rows);
  }

  public void advance(long rows) {
    reached.addAndGet(rows);
  }

  /** From 0 to 1, or NaN before any scan has begun. It falls back when a later scan begins. */
  public double fraction() {
    return (double) reached.get() / expected.get();
  }
}
