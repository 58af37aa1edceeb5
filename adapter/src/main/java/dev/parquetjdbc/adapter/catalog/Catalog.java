package dev.parquetjdbc.adapter.catalog;

import dev.parquetjdbc.adapter.settings.Settings;
import dev.parquetjdbc.engine.pipeline.Workers;
import dev.parquetjdbc.vectors.Cancellation;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables under a root, as they are at each call. Any thread may use it. */
public final class Catalog {
  /** Throws a FaultException if the root does not exist. */
  public Catalog(Settings settings, Workers workers) {}

  /** {@code main}, and each folder of different tables. */
  public List<String> schemas() {
    throw new UnsupportedOperationException();
  }

  /** Every table, also those that cannot be read. */
  public List<TableName> tables() {
    throw new UnsupportedOperationException();
  }

  /** The table, or null if no such name exists. Throws a FaultException if it cannot be read. */
  public @Nullable Table find(TableReference reference, Cancellation cancellation) {
    throw new UnsupportedOperationException();
  }

  /** The rows of {@code DESCRIBE}: each column with its SQL and Parquet types. */
  public Table describe(Table table) {
    throw new UnsupportedOperationException();
  }

  /** The rows of {@code SHOW TABLES}. */
  public Table showTables() {
    throw new UnsupportedOperationException();
  }

  /**
   * Resolves a path that SQL names, or throws if it lies outside the root and {@code allowPaths}.
   */
  public Path confine(String path) {
    throw new UnsupportedOperationException();
  }
}
