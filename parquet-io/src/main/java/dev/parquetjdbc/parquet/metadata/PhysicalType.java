package dev.parquetjdbc.parquet.metadata;

/** How values are stored. Ordinals are the format's numbers. */
public enum PhysicalType {
  BOOLEAN,
  INT32,
  INT64,
  INT96,
  FLOAT,
  DOUBLE,
  BYTE_ARRAY,
  FIXED_LEN_BYTE_ARRAY,
  /** No type: the element has children. */
  GROUP;

  static final PhysicalType[] ALL = values();
}
