package dev.parquetjdbc.vectors;

import org.jspecify.annotations.Nullable;

/** Arrays or maps, as ranges of one vector of elements. Null rows have a legal range. */
public final class ListVector extends FlatVector {
  private final Vector elements;
  private final int[] starts;
  private final int[] lengths;

  /** Found on demand; threads that race to write it write the same value. */
  private int longest = -1;

  public ListVector(
      Vector elements, int[] starts, int[] lengths, long @Nullable [] validity, int size) {
    super(validity, size);
    this.elements = elements;
    this.starts = starts;
    this.lengths = lengths;
  }

  public Vector elements() {
    return elements;
  }

  public int[] starts() {
    return starts;
  }

  public int[] lengths() {
    return lengths;
  }

  int longest() {
    if (longest < 0) {
      longest = ValueBytes.largest(lengths, size);
    }
    return longest;
  }

  /** An equal vector whose lists lie end to end in row order, with null rows empty. */
  public ListVector compact(Scratch scratch) {
    int[] newStarts = scratch.ints(size);
    int[] newLengths = scratch.ints(size);
    long total = 0;
    for (int row = 0; row < size; row++) {
      newStarts[row] = (int) total;
      newLengths[row] = isNull(row) ? 0 : lengths[row];
      total += newLengths[row];
    }
    int[] rows = scratch.ints(VectorBuilder.checkedLength(total));
    for (int row = 0; row < size; row++) {
      for (int i = 0; i < newLengths[row]; i++) {
        rows[newStarts[row] + i] = starts[row] + i;
      }
    }
    return new ListVector(
        elements.gather(rows, (int) total, scratch), newStarts, newLengths, validity, size);
  }

  @Override
  public ListVector withValidity(long @Nullable [] validity) {
    return new ListVector(elements, starts, lengths, validity, size);
  }

  @Override
  public ListVector gather(int[] rows, int count, Scratch scratch) {
    return new ListVector(
        elements,
        Rows.gather(starts, rows, count, scratch),
        Rows.gather(lengths, rows, count, scratch),
        Validity.gather(validity, rows, count, scratch),
        count);
  }

  @Override
  public ListVector copy() {
    ListVector compact = compact(Scratch.HEAP);
    return new ListVector(
        compact.elements.copy(),
        compact.starts,
        compact.lengths,
        Validity.copy(validity, size),
        size);
  }

  @Override
  public long retainedBytes() {
    return overheadBytes() + elements.retainedBytes() + 4L * starts.length + 4L * lengths.length;
  }
}
