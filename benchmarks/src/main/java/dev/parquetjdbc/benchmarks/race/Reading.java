package dev.parquetjdbc.benchmarks.race;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** How a statement is run and its result read. All of this is on the clock. */
enum Reading {
  /** Keeps every row. */
  ROWS,
  /** The same, after every column has been added to the ORDER BY. */
  ROWS_WITH_TIES,
  /** Looks up 50 keys through one prepared statement. */
  PREPARED,
  /** Hashes every cell, read with the getter of its type. */
  TYPED,
  /** Hashes every cell, read with getObject. */
  OBJECTS,
  /** Hashes every cell, read with getString. */
  STRINGS,
  /** Hashes every value inside each cell, read with getObject, getArray and getAttributes. */
  NESTED,
  /** Hashes the digits of each cell's getString, since drivers spell nested values differently. */
  NESTED_STRINGS,
  /** Exports the result as Arrow batches. */
  ARROW,
  /** Writes a file, and returns no rows. */
  WRITE;

  private static final int LOOKUPS = 50;

  List<?> execute(Connection connection, String sql, int run) throws SQLException {
    if (this == PREPARED) {
      return lookUp(connection, sql, run);
    }
    try (Statement statement = connection.createStatement()) {
      if (this == WRITE) {
        statement.execute(sql);
        return List.of();
      }
      try (ResultSet results = statement.executeQuery(sql)) {
        return switch (this) {
          case ROWS, ROWS_WITH_TIES -> Answers.read(results);
          case ARROW -> ArrowDigest.of(results);
          default -> digest(results);
        };
      }
    }
  }

  private static List<?> lookUp(Connection connection, String sql, int run) throws SQLException {
    List<Object> rows = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < LOOKUPS; i++) {
        statement.setLong(1, ((long) run * LOOKUPS + i) * 104_729 % 1_000_000);
        try (ResultSet results = statement.executeQuery()) {
          rows.addAll(Answers.read(results));
        }
      }
    }
    return rows;
  }

  /** One row: the number of rows, and a hash that depends on their order. */
  private List<?> digest(ResultSet results) throws SQLException {
    int[] types = Answers.types(results);
    long rows = 0;
    long hash = 0;
    while (results.next()) {
      rows++;
      for (int column = 1; column <= types.length; column++) {
        hash = 31 * hash + hash(results, column, types[column - 1]);
      }
    }
    return List.of(List.of(rows, hash));
  }

  private long hash(ResultSet results, int column, int type) throws SQLException {
    return switch (this) {
      case OBJECTS -> Objects.hashCode(results.getObject(column));
      case STRINGS -> Objects.hashCode(results.getString(column));
      case NESTED -> Objects.hashCode(Answers.copy(results.getObject(column)));
      case NESTED_STRINGS -> hashOfDigits(Objects.toString(results.getString(column)));
      default -> {
        // For NULL, DuckDB's getDouble returns NaN where JDBC specifies 0.
        long hash = typedHash(results, column, type);
        yield results.wasNull() ? -1 : hash;
      }
    };
  }

  private static long hashOfDigits(String text) {
    long hash = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      hash = c >= '0' && c <= '9' ? 31 * hash + c : hash;
    }
    return hash;
  }

  private static long typedHash(ResultSet results, int column, int type) throws SQLException {
    return switch (type) {
      case Types.BIGINT, Types.INTEGER, Types.SMALLINT -> results.getLong(column);
      case Types.DOUBLE -> Double.doubleToLongBits(results.getDouble(column));
      case Types.BOOLEAN -> results.getBoolean(column) ? 1 : 0;
      case Types.DECIMAL -> Objects.hashCode(results.getBigDecimal(column));
      case Types.DATE -> Objects.hashCode(results.getObject(column, LocalDate.class));
      case Types.TIMESTAMP -> Objects.hashCode(results.getObject(column, LocalDateTime.class));
      default -> Objects.hashCode(results.getString(column));
    };
  }
}
