package dev.parquetjdbc.adapter.sql;

import dev.parquetjdbc.adapter.catalog.Table;
import dev.parquetjdbc.adapter.catalog.TableName;
import dev.parquetjdbc.adapter.catalog.TableReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables and views that one run of a statement sees. */
public interface Sources {
  /** The schema in which bare table names are looked up. */
  String schema();

  /** The same answer each time it is asked; null if there is no such name. */
  @Nullable Source find(TableReference reference);

  /** Every table and view. */
  List<TableName> names();

  /** The rows of {@code DESCRIBE}, for a table that was found. */
  Table describe(TableReference table);
}
