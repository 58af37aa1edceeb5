package dev.parquetjdbc.engine.table;

import dev.parquetjdbc.vectors.scan.ColumnCursor;
import dev.parquetjdbc.vectors.scan.ColumnSummary;
import dev.parquetjdbc.vectors.scan.Predicate;
import java.util.List;

/**
 * A run of rows that one thread reads: a row group, or part of a large one. Any thread may use it.
 */
public interface Split {
  long rowCount();

  /**
   * Whether cursors leave out some rows, and give them no position. The row count and summaries
   * still include those, so they bound the rows but answer nothing.
   */
  default boolean hidesRows() {
    return false;
  }

  ColumnSummary summary(int column);

  /**
   * Opens a cursor, as often as asked; a row has the same position each time. The predicate, which
   * may be narrower than the scan's at first, only lets the cursor jump: the caller filters the
   * rows.
   */
  ColumnCursor open(Predicate predicate);

  /**
   * These rows as shorter runs that spread better over threads, though their summaries say less.
   */
  default List<Split> parts() {
    return List.of(this);
  }

  /** Tells the split that it will not be opened, so that it can count itself as skipped. */
  default void skipped() {}
}
