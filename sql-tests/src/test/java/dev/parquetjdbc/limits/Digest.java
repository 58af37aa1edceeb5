package dev.parquetjdbc.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;

/** A result of any size in two numbers: its rows, and a hash that heeds their order. */
record Digest(long rows, long sequence) {
  static Digest of(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return of(statement.executeQuery(sql));
    }
  }

  static Digest of(ResultSet results) throws SQLException {
    int width = results.getMetaData().getColumnCount();
    long rows = 0;

    long sequence = 0;
    while (results.next()) {
      long hash = 0;
      for (int column = 1; column <= width; column++) {
        hash =
            Long.rotateLeft(
                (hash + Objects.hashCode(results.getString(column))) * 0x9E3779B97F4A7C15L, 31);
      }
      rows++;

      sequence = 31 * sequence + hash;
    }
    return new Digest(rows, sequence);
  }

  /** The first value of the query's result. */
  static String value(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(sql)) {
      assertThat(results.next()).isTrue();
      return results.getString(1);
    }
  }
}
