package dev.parquetjdbc.adapter.catalog.format;

import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column as the table's log declares it, or a field inside one.
 *
 * <p>A file's field that has an id is matched by {@code id}, if that is given. Otherwise it is
 * matched by {@code storedNames}, in any case, an exact match winning. A list's element and a map's
 * key and value are matched by position. Values are widened to the declared type.
 *
 * @param children a ROW's fields, an ARRAY's element, or a MAP's key and value
 * @param defaultValue for files that lack a field that is not nested; boxed as {@link Values}
 *     describes
 */
public record DeclaredField(
    Field field,
    @Nullable Integer id,
    List<String> storedNames,
    List<DeclaredField> children,
    @Nullable Object defaultValue) {
  public DeclaredField {
    if (children.size() != field.type().fields().size()) {
      throw new IllegalArgumentException(field + " needs a child for each of its type's fields");
    }
  }

  public String name() {
    return field.name();
  }

  public DataType type() {
    return field.type();
  }

  /** The field that has the given index at each level. */
  public DeclaredField descend(List<Integer> path) {
    DeclaredField inner = this;
    for (int index : path) {
      inner = inner.children.get(index);
    }
    return inner;
  }
}
