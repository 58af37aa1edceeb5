package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.ResultColumn;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Field;
import org.jspecify.annotations.Nullable;

/**
 * What the user sees of a column.
 *
 * @param origin the table's column that it comes straight from
 */
public record Heading(String name, @Nullable ResultColumn origin) {
  static Heading computed(String name) {
    return new Heading(name, null);
  }

  Heading named(String newName) {
    return new Heading(newName, origin);
  }

  Heading nullable() {
    if (origin == null || origin.field().nullable()) {
      return this;
    }
    Field field = new Field(origin.field().name(), origin.field().type());
    return new Heading(
        name, new ResultColumn(field, origin.schema(), origin.table(), origin.column()));
  }

  public ResultColumn resultColumn(DataType type) {
    return origin == null
        ? new ResultColumn(new Field(name, type), "", "", "")
        : new ResultColumn(
            new Field(name, type, origin.field().nullable()),
            origin.schema(),
            origin.table(),
            origin.column());
  }
}
