package dev.parquetjdbc.parquet;

import dev.parquetjdbc.parquet.io.ByteSource;
import dev.parquetjdbc.vectors.scan.ColumnCursor;
import dev.parquetjdbc.vectors.scan.Predicate;
import dev.parquetjdbc.vectors.scan.ScanContext;
import java.util.List;

/** An open Parquet file. Any number of threads may read it at once, each with its own cursor. */
public final class ParquetFile implements AutoCloseable {
  private final ByteSource source;
  private final Footer footer;

  /** Takes over {@code source}, whose footer was read earlier. */
  public ParquetFile(ByteSource source, Footer footer) {
    this.source = source;
    this.footer = footer;
  }

  public Footer footer() {
    return footer;
  }

  /** A cursor over some rows. The predicate numbers columns by their place in {@code columns}. */
  public ColumnCursor cursor(
      RowRange rows, List<FieldPath> columns, Predicate predicate, ScanContext context) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {
    source.close();
  }
}
