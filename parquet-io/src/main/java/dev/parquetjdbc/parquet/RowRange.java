package dev.parquetjdbc.parquet;

/** Consecutive rows of one row group, numbered from the group's first. */
public record RowRange(int rowGroup, long firstRow, long rowCount) {}
