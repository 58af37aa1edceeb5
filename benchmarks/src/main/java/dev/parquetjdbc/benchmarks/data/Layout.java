package dev.parquetjdbc.benchmarks.data;

import java.util.Locale;

/**
 * How a data set's files are written. All but the first are written by parquet-java, with Snappy.
 */
public enum Layout {
  /** DuckDB's defaults: groups of 122,880 rows, large pages and no page index. */
  DUCKDB,
  /** Pages of at most 8 KB and 2,000 rows, with a page index. */
  SMALL_PAGES,
  /** Groups of 1,048,576 rows in pages of 1 MB, the sizes that pyarrow chooses. */
  LARGE_GROUPS,
  /** DOUBLE for DECIMAL, and INT96 for timestamps. */
  DOUBLE_INT96,
  /** Half of the values are NULL, in every column but the keys. */
  NULLS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
