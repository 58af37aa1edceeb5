package dev.parquetjdbc.vectors.scan;

import dev.parquetjdbc.vectors.Vector;

/** Finds the rows of one vector that pass a test. For one thread at a time. */
@FunctionalInterface
public interface Selector {
  /**
   * Writes the passing rows, in order, to {@code rows}, which has room for all; returns their
   * count.
   */
  int select(Vector vector, int[] rows);
}
