package dev.parquetjdbc.adapter.catalog.schema;

import dev.parquetjdbc.parquet.FieldPath;
import dev.parquetjdbc.parquet.schema.Node;
import dev.parquetjdbc.parquet.schema.Schema;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that some of a table's files share, and where the table's are among them. */
public final class FileShape {
  private final Schema schema;
  private final List<Field> united;
  private final int[] places;

  FileShape(Schema schema, List<Field> united) {
    this.schema = schema;
    this.united = united;
    this.places = FieldNames.match(united, schema.fields());
  }

  public Schema schema() {
    return schema;
  }

  /**
   * Where these files store a united column or a field of one; null if they hold no value of it.
   */
  public @Nullable FieldPath locate(FieldPath path) {
    int column = places[path.column()];
    if (column == FieldNames.ABSENT) {
      return null;
    }
    DataType wanted = united.get(path.column()).type();
    DataType stored = schema.fields().get(column).type();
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

  public Node node(FieldPath stored) {
    return schema.node(stored.column(), stored.fields());
  }
}
