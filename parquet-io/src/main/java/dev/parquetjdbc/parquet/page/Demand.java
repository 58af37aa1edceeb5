package dev.parquetjdbc.parquet.page;

/** How much of a page its reader expects to need. */
public enum Demand {
  ALL,
  /** The first rows of a scan, which may well stop after them. */
  FIRST_ROWS,
  /** A row or two, as in a lookup by key. */
  FEW_ROWS
}
