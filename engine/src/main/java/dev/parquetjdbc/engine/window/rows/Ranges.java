package dev.parquetjdbc.engine.window.rows;

import dev.parquetjdbc.vectors.Scratch;
import java.util.List;

/** Some ranges of rows, each from its start up to its end, which is never before it. */
public record Ranges(int[] starts, int[] ends, int count) {
  public static Ranges allocate(int count, Scratch scratch) {
    return new Ranges(scratch.ints(count), scratch.ints(count), count);
  }

  /** The first row that any of the ranges reach. */
  public static int leastStart(List<Ranges> all) {
    int least = Integer.MAX_VALUE;
    for (Ranges ranges : all) {
      for (int i = 0; i < ranges.count; i++) {
        least = Math.min(least, ranges.starts[i]);
      }
    }
    return least;
  }

  public static int greatestEnd(List<Ranges> all) {
    int greatest = 0;
    for (Ranges ranges : all) {
      for (int i = 0; i < ranges.count; i++) {
        greatest = Math.max(greatest, ranges.ends[i]);
      }
    }
    return greatest;
  }
}
