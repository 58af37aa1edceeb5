package dev.parquetjdbc.vectors;

import java.util.Arrays;

/** Arrays of row numbers. */
public final class Rows {
  private Rows() {}

  /** The numbers from {@code first}, {@code count} of them. */
  public static int[] range(int first, int count, Scratch scratch) {
    int[] rows = scratch.ints(count);
    for (int i = 0; i < count; i++) {
      rows[i] = first + i;
    }
    return rows;
  }

  /** The same number, {@code count} times. */
  public static int[] repeat(int row, int count, Scratch scratch) {
    int[] rows = scratch.ints(count);
    Arrays.fill(rows, 0, count, row);
    return rows;
  }

  /** The entries of {@code values} at {@code rows[0..count)}. */
  public static int[] gather(int[] values, int[] rows, int count, Scratch scratch) {
    int[] gathered = scratch.ints(count);
    for (int i = 0; i < count; i++) {
      gathered[i] = values[rows[i]];
    }
    return gathered;
  }
}
