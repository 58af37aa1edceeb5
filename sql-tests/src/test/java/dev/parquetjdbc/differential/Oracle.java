package dev.parquetjdbc.differential;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** An in-memory DuckDB on one thread, set to treat errors as the driver does. */
public final class Oracle implements AutoCloseable {
  private final Connection connection;

  public Oracle() throws SQLException {
    connection = DriverManager.getConnection("jdbc:duckdb:");
    execute(
        """
        SET autoinstall_known_extensions = false;
        SET ieee_floating_point_ops = false;
        SET order_by_non_integer_literal = true;
        SET threads = 1;
        SET memory_limit = '1GB';
        SET temp_directory = ''
        """);
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  public Answer answer(String sql) {
    return Answer.of(connection, sql);
  }

  /** A second opinion, from the query run as it is written. */
  public Answer unoptimizedAnswer(String sql) throws SQLException {
    execute("PRAGMA disable_optimizer");
    Answer answer = answer(sql);
    if (isAlive()) {
      execute("PRAGMA enable_optimizer");
    }
    return answer;
  }

  /** After some internal errors DuckDB refuses every statement. */
  public boolean isAlive() {
    return !answer("SELECT 1").failed();
  }

  public void writeParquet(String query, Path file, String options) throws SQLException {
    execute(
        "COPY (%s) TO '%s' (FORMAT parquet, %s)"
            .formatted(query, file.toString().replace("'", "''"), options));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
