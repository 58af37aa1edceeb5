package dev.parquetjdbc.parquet.statistics;

import dev.parquetjdbc.parquet.metadata.ColumnChunk;
import dev.parquetjdbc.parquet.metadata.Encoding;
import dev.parquetjdbc.parquet.metadata.PhysicalType;
import dev.parquetjdbc.parquet.metadata.Version;
import dev.parquetjdbc.parquet.schema.Node;
import dev.parquetjdbc.vectors.DataType;

/** The library that wrote a file, and the faults that its statistics are known to have. */
record Writer(String name, Version version) {
  private static final String SEPARATOR = " version ";

  /** From text such as {@code parquet-mr version 1.8.1 (build 4aba4d)}. */
  static Writer of(String createdBy) {
    int separator = createdBy.indexOf(SEPARATOR);
    return separator < 0
        ? new Writer(createdBy, new Version(0, 0))
        : new Writer(
            createdBy.substring(0, separator),
            Version.parse(createdBy.substring(separator + SEPARATOR.length())));
  }

  boolean hasFalseBounds(Node.Leaf leaf, ColumnChunk chunk) {
    boolean isBytes =
        leaf.physicalType() == PhysicalType.BYTE_ARRAY
            || leaf.physicalType() == PhysicalType.FIXED_LEN_BYTE_ARRAY;
    if (isBytes
        && leaf.type().kind() == DataType.Kind.DECIMAL
        && (isArrowBefore(4) || name.startsWith("Polars"))) {
      return true; // Their bytes are compared without regard to the sign.
    }
    if (name.startsWith("fastparquet")) {
      return usesDictionary(chunk); // A categorical's bounds follow the order of its categories.
    }
    // These kept references to buffers that they went on to overwrite.
    return (isBytes && name.equals("parquet-mr") && version.isBefore(1, 8))
        || (name.equals("parquet-cpp") && version.isBefore(1, 3))
        || mayBeArrowCategorical(leaf, chunk);
  }

  boolean hasFalseNullCount(Node.Leaf leaf, ColumnChunk chunk, boolean isInsideGroup) {
    // Writers disagree on whether a null group counts as a null of its leaves.
    return (isInsideGroup && !name.equals("parquet-mr")) || mayBeArrowCategorical(leaf, chunk);
  }

  /** Whether the bounds of byte arrays may come from dictionary entries that no row uses. */
  boolean boundsUnusedEntries() {
    return name.startsWith("Polars");
  }

  /** Arrow's C++ writer missed the nulls, and later some batches, of dictionary arrays. */
  private boolean mayBeArrowCategorical(Node.Leaf leaf, ColumnChunk chunk) {
    return isArrowBefore(11)
        && leaf.physicalType() == PhysicalType.BYTE_ARRAY
        && usesDictionary(chunk);
  }

  /** Until its version 4, Arrow called itself parquet-cpp 1.5.1. */
  private boolean isArrowBefore(int major) {
    return name.equals("parquet-cpp")
        || (name.equals("parquet-cpp-arrow") && version.isBefore(major, 0));
  }

  private static boolean usesDictionary(ColumnChunk chunk) {
    return chunk.dictionarySize() > 0
        || chunk.encodings().stream().anyMatch(Encoding::usesDictionary);
  }
}
