package dev.parquetjdbc.engine.aggregate.holistic;

import dev.parquetjdbc.engine.sort.RowSorter;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.ListVector;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Vector;

/** The most frequent value of a {@link Tally}: of several, the first; in a slider, the least. */
record Mode(DataType type) implements SlidingFinisher {
  @Override
  public Vector finish(ListVector lists, RowSorter sorter, Scratch scratch) {
    Batch entries = Lists.fields(lists.elements(), scratch);
    long[] counts = ((LongVector) entries.column(1)).values();
    int[] best = scratch.ints(lists.size());
    for (int list = 0; list < lists.size(); list++) {
      best[list] = -1;
      for (int at = lists.starts()[list], end = at + lists.lengths()[list]; at < end; at++) {
        if (best[list] < 0 || counts[at] > counts[best[list]]) {
          best[list] = at;
        }
      }
    }
    return Lists.pick(type, entries.column(0), best, lists.size());
  }

  @Override
  public Slider slider(Vector values, int frameCount, RowSorter sorter) {
    return new CountSlider(values, sorter) {
      /** A tournament. An entry is a count, above the complement of its value's number. */
      private final long[] tree = new long[2 * counts.length];

      private final int[] rows = new int[frameCount];
      private int emitted;

      @Override
      void changed(int value, int change) {
        int node = counts.length + value;
        tree[node] = ((long) counts[value] << 32) | Integer.toUnsignedLong(~value);
        for (node >>= 1; node > 0; node >>= 1) {
          tree[node] = Math.max(tree[2 * node], tree[2 * node + 1]);
        }
      }

      @Override
      public void emit() {
        rows[emitted++] = (tree[1] >> 32) == 0 ? -1 : examples[~(int) tree[1]];
      }

      @Override
      public Vector results() {
        return Lists.pick(type, values, rows, emitted);
      }
    };
  }
}
