package dev.parquetjdbc.parquet.metadata;

/** How pages are compressed. Ordinals are the format's numbers. */
public enum Compression {
  UNCOMPRESSED,
  SNAPPY,
  GZIP,
  LZO,
  BROTLI,
  LZ4,
  ZSTD,
  LZ4_RAW,
  UNKNOWN;

  static final Compression[] ALL = values();
}
