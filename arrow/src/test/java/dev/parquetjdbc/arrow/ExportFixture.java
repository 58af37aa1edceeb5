package dev.parquetjdbc.arrow;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A table with every type, and a check that each test gives all of Arrow's memory back. */
abstract class ExportFixture {
  static final int ROWS = 5000;

  /** Each column of the table, as DuckDB computes it from the row's number. */
  private static final List<String> COLUMNS =
      List.of(
          "i % 3 = 0",
          "(i % 256 - 128)::TINYINT",
          "(i * 13 - 32768)::SMALLINT",
          "(i * 400000 - 1000000000)::INT",
          "(i - 2500) * 1000000000000001",
          "(i / 7)::REAL",
          "CASE i WHEN 1 THEN 'nan'::DOUBLE WHEN 2 THEN '-inf'::DOUBLE ELSE i / 7 END",
          "((i - 2500) / 100)::DECIMAL(9, 2)",
          "((i - 2500)::HUGEINT * (CASE WHEN i > 4500 THEN 1e25 ELSE 1 END)::HUGEINT)::DECIMAL(38, 3)",
          "['red', '', 'größe'][1 + i % 3]",
          "repeat('é', CASE WHEN i % 1000 = 9 THEN 20000 ELSE i % 23 END) || i",
          "unhex(md5(i::VARCHAR))",
          "md5(i::VARCHAR)::UUID",
          "('{\"n\":' || i || '}')::JSON",
          "DATE '1965-01-01' + i::INT",
          "TIME '00:00:00' + to_microseconds(i * 17000001)",
          "TIMESTAMP '1969-12-01' + to_microseconds(i * 1700000001)",
          "make_timestamp_ns(i * 1700000000001 - 99999999999999)",
          "(TIMESTAMP '1969-12-01' + to_milliseconds(i * 1700001))::TIMESTAMP_MS",
          "make_timestamptz(i * 1700000001)",
          "to_months(i::INT % 30) + to_days(i::INT) + to_milliseconds(i)",
          "[i, NULL, i + 1][1:i % 4]",
          "[['a' || i, NULL], NULL, []][1:i % 4]",
          "{'n': nullif(i % 5, 0), 'inner': {'flags': [i % 2 = 0, NULL]}, 'text': 'v' || i % 9}",
          "CASE WHEN i % 4 = 0 THEN MAP {} ELSE MAP {'a': {'x': i}, 'b' || i: NULL} END");

  @TempDir static Path folder;

  final BufferAllocator allocator = new RootAllocator();
  final ArrowExport export = ArrowExport.to(allocator);
  Connection connection;

  @BeforeAll
  static void writeTable() throws SQLException {
    String columns =
        IntStream.range(0, COLUMNS.size())
            .mapToObj(
                n ->
                    "%s AS c%d, CASE WHEN hash(i + %2$d) %% 4 > 0 THEN c%2$d END AS n%2$d"
                        .formatted(COLUMNS.get(n), n))
            .collect(joining(", "));
    try (Connection duckDb = duckDb();
        Statement statement = duckDb.createStatement()) {
      statement.execute(
          "COPY (SELECT i AS id, %s FROM range(%d) t(i)) TO '%s' (ROW_GROUP_SIZE 2048)"
              .formatted(columns, ROWS, folder.resolve("everything.parquet")));
    }
  }

  static Connection duckDb() throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("autoinstall_known_extensions", "false");
    return DriverManager.getConnection("jdbc:duckdb:", properties);
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = DriverManager.getConnection("jdbc:parquet:" + folder);
  }

  @AfterEach
  void leavesNothingAllocated() throws SQLException {
    connection.close();
    assertThat(allocator.getAllocatedMemory()).isZero();
    allocator.close();
  }

  ResultSet query(String sql) throws SQLException {
    return connection.createStatement().executeQuery(sql);
  }

  /** Asserts that the export has the rows that the JDBC getters have. */
  void assertExportsLikeGetters(ArrowExport export, String sql) throws IOException, SQLException {
    assertSameRows(Cells.of(export.open(query(sql))), Cells.of(query(sql)));
  }

  static void assertSameRows(List<List<Object>> actual, List<List<Object>> expected) {
    assertThat(actual.size()).isEqualTo(expected.size()).isPositive();
    for (int row = 0; row < actual.size(); row++) {
      assertThat(actual.get(row)).as("row %d", row).isEqualTo(expected.get(row));
    }
  }
}
