package dev.parquetjdbc.vectors.scan;

import dev.parquetjdbc.vectors.Batch;

/** One condition on a scan's rows. For one thread at a time. */
public interface RowFilter {
  /** The columns it needs. */
  int[] columns();

  /**
   * Writes the passing rows, in order, to {@code rows}, which has room for all; returns their
   * count.
   *
   * @param inputs just the {@link #columns}, in that order
   */
  int select(Batch inputs, int[] rows);

  /**
   * Whether some row could make it throw, so that it must not run ahead of the filters before it.
   */
  boolean canFail();

  /** A test of one column that cannot fail. */
  static RowFilter on(int column, Selector selector) {
    int[] columns = {column};
    return new RowFilter() {
      @Override
      public int[] columns() {
        return columns;
      }

      @Override
      public int select(Batch inputs, int[] rows) {
        return selector.select(inputs.column(0), rows);
      }

      @Override
      public boolean canFail() {
        return false;
      }
    };
  }
}
