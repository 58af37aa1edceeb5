package dev.parquetjdbc.parquet.metadata;

/** How values or levels are laid out in a page. Ordinals are the format's numbers. */
public enum Encoding {
  PLAIN,
  GROUP_VAR_INT,
  PLAIN_DICTIONARY,
  RLE,
  BIT_PACKED,
  DELTA_BINARY_PACKED,
  DELTA_LENGTH_BYTE_ARRAY,
  DELTA_BYTE_ARRAY,
  RLE_DICTIONARY,
  BYTE_STREAM_SPLIT,
  ALP,
  UNKNOWN;

  private static final Encoding[] ALL = values();

  static Encoding read(ThriftReader in) {
    return in.constant(ALL, UNKNOWN);
  }

  public boolean usesDictionary() {
    return this == PLAIN_DICTIONARY || this == RLE_DICTIONARY;
  }
}
