package dev.parquetjdbc.parquet;

import dev.parquetjdbc.parquet.io.ByteSource;
import dev.parquetjdbc.parquet.metadata.FileMetadata;
import dev.parquetjdbc.parquet.schema.Node;
import dev.parquetjdbc.parquet.schema.Schema;
import dev.parquetjdbc.vectors.scan.ColumnSummary;

/** What a file says of itself. It is immutable and holds no file open, so it may be cached. */
public final class Footer {
  private final FileMetadata metadata;
  private final Schema schema;
  private final ReaderOptions options;

  private Footer(FileMetadata metadata, ReaderOptions options) {
    this.metadata = metadata;
    this.schema = new Schema(metadata.schema(), options.binaryAsString());
    this.options = options;
  }

  public static Footer read(ByteSource source, ReaderOptions options) {
    return new Footer(FileMetadata.read(source), options);
  }

  public Schema schema() {
    return schema;
  }

  /** The footer as it was written, for inspection. Its statistics may be false. */
  public FileMetadata metadata() {
    return metadata;
  }

  public ReaderOptions options() {
    return options;
  }

  public long rowCount() {
    return metadata.rowCount();
  }

  public int rowGroupCount() {
    return metadata.rowGroups().size();
  }

  public long rowCount(int rowGroup) {
    return metadata.rowGroups().get(rowGroup).rowCount();
  }

  /** What is certain of a column in a row group. */
  public ColumnSummary summary(int rowGroup, FieldPath path) {
    return ColumnSummary.unknown(rowCount(rowGroup));
  }

  /** What is certain of a leaf's values, which inside a list may be more than the rows. */
  public ColumnSummary chunkSummary(int rowGroup, Node.Leaf leaf) {
    return ColumnSummary.unknown(rowCount(rowGroup));
  }

  /** An estimate of a column's distinct values in a row group, or {@link ColumnSummary#UNKNOWN}. */
  public long distinctHint(int rowGroup, FieldPath path) {
    return ColumnSummary.UNKNOWN;
  }

  public long retainedBytes() {
    return metadata.retainedBytes();
  }
}
