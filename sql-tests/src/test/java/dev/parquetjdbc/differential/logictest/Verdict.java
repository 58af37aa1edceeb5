package dev.parquetjdbc.differential.logictest;

/** How our answer to a query of the corpus compares with SQLite's and DuckDB's. */
enum Verdict {
  AS_SQLITE,
  /** Not SQLite's rows, but DuckDB's. */
  AS_DUCKDB,
  /** An error here and in DuckDB, such as an ungrouped column, where SQLite has an answer. */
  FAILS_AS_IN_DUCKDB,
  /** An error here, where both of the others have an answer. */
  REFUSED,
  WRONG
}
