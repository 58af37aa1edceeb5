package dev.parquetjdbc.lake.remote;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Short ways to run statements and to make the files that they read. */
final class Sql {
  /** 400,000 rows in the order of {@code id}, with values that do not compress. */
  static final String EVENTS =
      """
      SELECT range AS id, hash(range) AS code, hash(range, 1) AS other, md5(range::VARCHAR) AS label,
        'kind' || (range % 7) AS kind, [range % 3, range % 5] AS tags
      FROM range(400000)""";

  private Sql() {}

  static Connection connect(Object location) throws SQLException {
    return DriverManager.getConnection("jdbc:parquet:" + location);
  }

  /** Each row, as its cells' text with bars between. */
  static List<String> rows(Connection connection, String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  static List<String> rows(Object location, String sql) throws SQLException {
    try (Connection connection = connect(location)) {
      return rows(connection, sql);
    }
  }

  static List<String> tables(Connection connection) throws SQLException {
    List<String> names = new ArrayList<>();
    try (ResultSet tables = connection.getMetaData().getTables(null, null, "%", null)) {
      while (tables.next()) {
        names.add(tables.getString("TABLE_SCHEM") + "." + tables.getString("TABLE_NAME"));
      }
    }
    return names;
  }

  /** A query's rows as a file's bytes. The file stays in the folder. */
  static byte[] write(Path folder, String name, String query, String options)
      throws SQLException, IOException {
    rows(
        folder,
        "COPY (%s) TO '%s' (OVERWRITE%s)"
            .formatted(query, name, options.isEmpty() ? "" : ", " + options));
    return Files.readAllBytes(folder.resolve(name));
  }

  /** Two files of one length, whose column {@code v} sums to 100 times the value. */
  static byte[] constant(Path folder, int value) throws SQLException, IOException {
    return write(
        folder,
        "constant.parquet",
        "SELECT " + value + " AS v FROM range(100)",
        "COMPRESSION uncompressed");
  }

  /** A failure's messages, with those of its causes. */
  static String everythingIn(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  /** The threads that remote reading starts, ours and the JDK's. */
  static Set<Thread> networkThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(
            thread ->
                thread
                    .getName()
                    .matches("parquet-jdbc-(transfer|http).*|HttpClient.*|Keep-Alive.*|sdk-.*"))
        .collect(Collectors.toSet());
  }
}
