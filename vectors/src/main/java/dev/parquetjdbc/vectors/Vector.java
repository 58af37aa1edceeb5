package dev.parquetjdbc.vectors;

/** The values of one column for a run of rows: flat, constant or dictionary-encoded. */
public abstract sealed class Vector permits FlatVector, ConstantVector, DictionaryVector {
  final int size;

  Vector(int size) {
    this.size = size;
  }

  public final int size() {
    return size;
  }

  /** The flat vector that holds the values; {@link #baseRow} finds a row in it. */
  public abstract FlatVector base();

  public abstract int baseRow(int row);

  public boolean isNull(int row) {
    return !Validity.isValid(base().validity, baseRow(row));
  }

  /** False only if no row is null. */
  public boolean mayHaveNulls() {
    return base().validity != null;
  }

  /** The same values with one slot a row. */
  public abstract FlatVector flatten(Scratch scratch);

  /** The values at {@code rows[0..count)}, in any order and with repeats. Keeps the encoding. */
  public abstract Vector gather(int[] rows, int count, Scratch scratch);

  /** The rows from {@code first}, {@code count} of them. */
  public Vector slice(int first, int count, Scratch scratch) {
    return first == 0 && count == size
        ? this
        : gather(Rows.range(first, count, scratch), count, scratch);
  }

  /** An equal vector that borrows nothing, and so may be kept. Dictionaries are shared. */
  public abstract Vector copy();

  /** The heap that this vector's arrays take, not counting a shared dictionary. */
  public abstract long retainedBytes();
}
