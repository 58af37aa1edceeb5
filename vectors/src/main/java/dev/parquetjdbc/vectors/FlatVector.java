package dev.parquetjdbc.vectors;

import org.jspecify.annotations.Nullable;

/**
 * A vector with one slot a row, from index 0; its arrays may be longer. The slot of a null row
 * holds any value that is safe to read, so a kernel may compute on it but must not fail on it.
 */
public abstract sealed class FlatVector extends Vector
    permits LongVector, DoubleVector, BytesVector, WideVector, ListVector, StructVector {
  final long @Nullable [] validity;

  FlatVector(long @Nullable [] validity, int size) {
    super(size);
    this.validity = validity;
  }

  /** See {@link Validity}. */
  public final long @Nullable [] validity() {
    return validity;
  }

  @Override
  public final FlatVector base() {
    return this;
  }

  @Override
  public final int baseRow(int row) {
    return row;
  }

  @Override
  public final boolean isNull(int row) {
    return !Validity.isValid(validity, row);
  }

  @Override
  public final FlatVector flatten(Scratch scratch) {
    return this;
  }

  /** The same slots with more of them null: {@code validity} must not revive a null row. */
  public abstract FlatVector withValidity(long @Nullable [] validity);

  @Override
  public abstract FlatVector gather(int[] rows, int count, Scratch scratch);

  @Override
  public abstract FlatVector copy();

  final long overheadBytes() {
    return 64 + (validity == null ? 0 : 8L * validity.length);
  }
}
