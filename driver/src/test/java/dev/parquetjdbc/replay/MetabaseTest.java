package dev.parquetjdbc.replay;

import static dev.parquetjdbc.Samples.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.Samples;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The calls of Metabase's JDBC layer. The script metabase.sql has its query builder's SQL. */
class MetabaseTest {
  @TempDir static Path folder;
  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    Samples.writeEveryType(folder);
    connection = Samples.connect(folder);
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
    connection.setReadOnly(true);
    connection.setAutoCommit(true);
    connection.setNetworkTimeout(Runnable::run, 600_000);
    connection.setHoldability(ResultSet.CLOSE_CURSORS_AT_COMMIT);
  }

  @AfterAll
  static void disconnect() throws SQLException {
    connection.close();
  }

  private static PreparedStatement prepare(String sql) throws SQLException {
    PreparedStatement statement =
        connection.prepareStatement(
            "-- Metabase:: userID: 1 queryType: MBQL what's this?\n" + sql,
            ResultSet.TYPE_FORWARD_ONLY,
            ResultSet.CONCUR_READ_ONLY,
            ResultSet.CLOSE_CURSORS_AT_COMMIT);
    statement.setFetchDirection(ResultSet.FETCH_FORWARD);
    statement.setFetchSize(500);
    statement.setMaxRows(2000);
    return statement;
  }

  @Test
  void syncProbesEachTable() throws SQLException {
    List<String> tables =
        lines(
            connection
                .getMetaData()
                .getTables(
                    null,
                    "main",
                    "%",
                    new String[] {"TABLE", "PARTITIONED TABLE", "VIEW", "MATERIALIZED VIEW"}),
            "TABLE_NAME");

    assertThat(tables).containsExactly("every_type");
    try (PreparedStatement probe =
        prepare("SELECT TRUE AS \"_\" FROM \"main\".\"every_type\" WHERE 1 <> 1 LIMIT 0")) {
      probe.setQueryTimeout(15);
      assertThat(lines(probe.executeQuery())).isEmpty();
    }
  }

  static Stream<Arguments> temporals() {
    return Stream.of(
        Arguments.of("on_day", LocalDate.parse("2024-01-02"), Types.DATE),
        Arguments.of("at_time", LocalTime.parse("03:04:05.678"), Types.TIME),
        Arguments.of("stamp", LocalDateTime.parse("2024-01-02T03:04:05.678901"), Types.TIMESTAMP),
        Arguments.of(
            "instant",
            OffsetDateTime.parse("2024-01-02T03:04:05Z"),
            Types.TIMESTAMP_WITH_TIMEZONE));
  }

  @ParameterizedTest
  @MethodSource("temporals")
  void bindsAndReadsJavaTimeValues(String name, Object value, int type) throws SQLException {
    String column = "\"main\".\"every_type\".\"" + name + "\"";
    try (PreparedStatement query =
        prepare(
            "SELECT %s FROM \"main\".\"every_type\" WHERE %<s = ? LIMIT 2000".formatted(column))) {
      assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(1);
      query.setObject(1, value, type);
      ResultSet rows = query.executeQuery();

      assertThat(rows.next()).isTrue();
      assertThat(rows.getMetaData().getColumnType(1)).isEqualTo(type);
      assertThat(rows.getObject(1, value.getClass())).isEqualTo(value);
    }
  }
}
