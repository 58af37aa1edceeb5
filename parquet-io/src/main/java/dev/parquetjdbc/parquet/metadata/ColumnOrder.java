package dev.parquetjdbc.parquet.metadata;

/** The order in which a column's bounds were found. Ordinals are the format's numbers. */
public enum ColumnOrder {
  UNKNOWN,
  TYPE_DEFINED,
  IEEE_754_TOTAL,
  INT96_TIMESTAMP;

  private static final ColumnOrder[] ALL = values();

  static ColumnOrder read(ThriftReader in) {
    int member = in.unionMember();
    return member > 0 && member < ALL.length ? ALL[member] : UNKNOWN;
  }
}
