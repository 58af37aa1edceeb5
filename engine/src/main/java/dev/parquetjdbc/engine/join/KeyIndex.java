package dev.parquetjdbc.engine.join;

import dev.parquetjdbc.vectors.Batch;

/** Numbers the distinct keys of a join's build side. Any number of threads may look keys up. */
public interface KeyIndex {
  int size();

  Finder newFinder();

  long retainedBytes();

  /** Looks keys up, for one thread at a time. */
  @FunctionalInterface
  interface Finder {
    /** Writes the rows whose keys are present, and their numbers beside them; returns how many. */
    int find(Batch keys, int[] rows, int[] ids);
  }
}
