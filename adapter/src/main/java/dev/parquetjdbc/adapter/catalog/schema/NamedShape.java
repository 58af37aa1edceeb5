package dev.parquetjdbc.adapter.catalog.schema;

import dev.parquetjdbc.parquet.FieldPath;
import dev.parquetjdbc.parquet.schema.Schema;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files whose columns are matched with the united ones by name. */
final class NamedShape extends FileShape {
  private final List<Field> united;
  private final int[] places;

  NamedShape(Schema schema, List<Field> united) {
    super(schema);
    this.united = united;
    this.places = FieldNames.match(united, schema.fields());
  }

  @Override
  public @Nullable FieldPath locate(FieldPath path) {
    int column = places[path.column()];
    if (column == FieldNames.ABSENT) {
      return null;
    }
    DataType wanted = united.get(path.column()).type();
    DataType stored = schema().fields().get(column).type();
    List<Integer> fields = new ArrayList<>();
    for (int field : path.fields()) {
      int place = FieldNames.match(wanted.fields(), stored.fields())[field];
      if (place == FieldNames.ABSENT) {
        return null;
      }
      fields.add(place);
      wanted = wanted.fieldType(field);
      stored = stored.fieldType(place);
    }
    return stored.kind() == DataType.Kind.NULL ? null : new FieldPath(column, List.copyOf(fields));
  }

  @Override
  Conversion conversion(Column.Stored column, FieldPath stored, Widening widening) {
    return widening.conversion(node(stored).type(), column.unitedType());
  }
}
