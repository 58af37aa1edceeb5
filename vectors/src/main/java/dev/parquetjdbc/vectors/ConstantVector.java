package dev.parquetjdbc.vectors;

import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** One value, or NULL, for every row. */
public final class ConstantVector extends Vector {
  private final FlatVector value;

  /** Repeats the single row of {@code value}. */
  public ConstantVector(FlatVector value, int size) {
    super(size);
    this.value = value;
  }

  /** Repeats a boxed value, as {@link Values} describes them. */
  public static ConstantVector of(DataType type, @Nullable Object value, int size) {
    return new ConstantVector(Values.vector(type, Collections.singletonList(value)), size);
  }

  public ConstantVector resized(int newSize) {
    return new ConstantVector(value, newSize);
  }

  @Override
  public FlatVector base() {
    return value;
  }

  @Override
  public int baseRow(int row) {
    return 0;
  }

  @Override
  public FlatVector flatten(Scratch scratch) {
    return value.gather(Rows.repeat(0, size, scratch), size, scratch);
  }

  @Override
  public ConstantVector gather(int[] rows, int count, Scratch scratch) {
    return resized(count);
  }

  @Override
  public ConstantVector copy() {
    return new ConstantVector(value.copy(), size);
  }

  @Override
  public long retainedBytes() {
    return value.retainedBytes();
  }
}
