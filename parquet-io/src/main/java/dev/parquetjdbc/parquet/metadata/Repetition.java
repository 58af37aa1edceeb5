package dev.parquetjdbc.parquet.metadata;

/** How often a field occurs in its parent. Ordinals are the format's numbers. */
public enum Repetition {
  REQUIRED,
  OPTIONAL,
  REPEATED
}
