package dev.parquetjdbc.engine.table;

import dev.parquetjdbc.vectors.scan.Predicate;
import dev.parquetjdbc.vectors.scan.ScanContext;
import java.util.List;

/** A table's rows as they are for one statement. */
@FunctionalInterface
public interface TableSource {
  /**
   * The parts of the table that may hold rows satisfying the predicate, in order. The predicate,
   * the splits' summaries and their cursors all number columns by their place in {@code columns}.
   */
  List<Split> splits(List<ColumnPath> columns, Predicate predicate, ScanContext context);
}
