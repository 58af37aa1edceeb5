package dev.parquetjdbc.differential.random;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A value that a query can use: a column, or any expression. */
record Column(String sql, Kind kind) {
  static String list(List<Column> columns) {
    return columns.stream().map(Column::sql).collect(joining(", "));
  }

  Column of(String alias) {
    return new Column(alias + "." + sql, kind);
  }
}
