package dev.parquetjdbc.vectors;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** ROW values, as a vector a field. The fields of a null row hold anything. */
public final class StructVector extends FlatVector {
  private final List<Vector> fields;

  public StructVector(List<Vector> fields, long @Nullable [] validity, int size) {
    super(validity, size);
    this.fields = fields;
  }

  public List<Vector> fields() {
    return fields;
  }

  /** One field as SQL sees it: null wherever the whole row is. */
  public Vector field(int index, Scratch scratch) {
    if (validity == null) {
      return fields.get(index);
    }
    FlatVector field = fields.get(index).flatten(scratch);
    return field.withValidity(Validity.and(field.validity, validity, size, scratch));
  }

  @Override
  public StructVector withValidity(long @Nullable [] validity) {
    return new StructVector(fields, validity, size);
  }

  @Override
  public StructVector gather(int[] rows, int count, Scratch scratch) {
    return new StructVector(
        fields.stream().map(field -> field.gather(rows, count, scratch)).toList(),
        Validity.gather(validity, rows, count, scratch),
        count);
  }

  @Override
  public StructVector copy() {
    return new StructVector(
        fields.stream().map(Vector::copy).toList(), Validity.copy(validity, size), size);
  }

  @Override
  public long retainedBytes() {
    return overheadBytes() + fields.stream().mapToLong(Vector::retainedBytes).sum();
  }
}
