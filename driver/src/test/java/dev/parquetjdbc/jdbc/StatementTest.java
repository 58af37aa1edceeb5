package dev.parquetjdbc.jdbc;

import static dev.parquetjdbc.Samples.assertFails;
import static dev.parquetjdbc.Samples.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parquetjdbc.Samples;
import dev.parquetjdbc.vectors.memory.MemoryBudget;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class StatementTest {
  @TempDir static Path folder;
  private Connection connection;
  private Statement statement;

  @BeforeAll
  static void writeTables() throws SQLException {
    Samples.writeNumbers(folder);
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = Samples.connect(folder);
    statement = connection.createStatement();
  }

  @AfterEach
  void leavesNoMemoryReserved() throws SQLException {
    connection.close();
    assertThat(MemoryBudget.pooledBytes()).isZero();
  }

  @Test
  void failuresHaveTheStandardClassesAndLeaveTheStatementUsable() throws SQLException {
    assertFails("42601", () -> statement.execute("SELECT FROM WHERE"))
        .isInstanceOf(SQLSyntaxErrorException.class);
    assertFails("42S02", () -> statement.execute("SELECT * FROM absent"))
        .hasMessageContaining("absent");
    assertFails("22012", () -> statement.execute("SELECT 1 / (n - 1) FROM numbers"))
        .isInstanceOf(SQLDataException.class);
    assertFails("07001", () -> statement.execute("SELECT ?"));
    assertFails("HY010", () -> statement.executeUpdate("SELECT 1"));
    assertFails(
        "54000",
        () -> statement.execute("SELECT " + "(".repeat(50_000) + "1" + ")".repeat(50_000)));
    assertFails("08001", () -> Samples.connect(folder.resolve("absent")))
        .hasMessageContaining("absent");
    assertFails("08001", () -> Samples.connect(folder, "colour=red"))
        .hasMessageContaining("colour");

    assertThat(lines(statement.executeQuery("SELECT count(*) FROM numbers")))
        .containsExactly("20000");
  }

  @Test
  void limitsCutRowsAndFields() throws SQLException {
    statement.setMaxRows(2);
    statement.setMaxFieldSize(2);

    assertThat(lines(statement.executeQuery("SELECT n, parity, 'aé' FROM numbers ORDER BY n DESC")))
        .containsExactly("20000|ev|a", "19999|od|a");
  }

  @Test
  void executingAgainClosesTheResultButOnlyTheUserCompletesTheStatement() throws SQLException {
    statement.closeOnCompletion();
    ResultSet first = statement.executeQuery("SELECT n FROM numbers");
    ResultSet second = statement.executeQuery("SELECT n FROM numbers");

    assertThat(first.isClosed()).isTrue();
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
    second.close();
    assertThat(statement.isClosed()).isTrue();
  }

  @Test
  void aResultSurvivesCommitButNotItsConnection() throws SQLException {
    connection.setAutoCommit(false);
    ResultSet rows = statement.executeQuery("SELECT n FROM numbers");
    connection.commit();
    assertThat(rows.next()).isTrue();

    connection.close();

    assertFails("24000", () -> rows.getLong(1));
    assertFails("24000", rows::next);
    assertFails("08003", () -> statement.execute("SELECT 1"));
  }

  @Test
  void aBatchStopsAtAStatementThatReturnsRows() throws SQLException {
    statement.addBatch("SELECT 1");

    assertThatThrownBy(statement::executeBatch).isInstanceOf(BatchUpdateException.class);
    assertThat(statement.executeBatch()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cancel", "close", "closeConnection", "abort"})
  void anotherThreadCanStopARunningQuery(String how) throws Exception {
    FutureTask<Boolean> query = new FutureTask<>(() -> statement.execute(Samples.ENDLESS));
    new Thread(query).start();
    while (Double.isNaN(statement.unwrap(ParquetStatement.class).progress()) && !query.isDone()) {
      Thread.sleep(5);
    }

    switch (how) {
      case "cancel" -> statement.cancel();
      case "close" -> statement.close();
      case "abort" -> connection.abort(Runnable::run);
      default -> connection.close();
    }

    assertThatThrownBy(query::get)
        .cause()
        .isInstanceOf(SQLException.class)
        .hasMessageContaining("cancelled");
  }

  @Test
  void cancellingStopsTheFetchAtOnceAndSparesTheNextExecution() throws SQLException {
    ResultSet rows = statement.executeQuery("SELECT n FROM numbers");
    rows.next();

    statement.cancel();

    assertFails("57014", rows::next);
    assertThat(lines(statement.executeQuery("SELECT 1"))).containsExactly("1");
  }

  @Test
  void theTimeoutAlsoCoversFetching() throws SQLException {
    statement.setQueryTimeout(1);

    assertThatThrownBy(
            () -> {
              ResultSet rows =
                  statement.executeQuery("SELECT a.n FROM numbers a, numbers b, numbers c");
              while (rows.next()) {
                rows.getLong(1);
              }
            })
        .isInstanceOf(SQLTimeoutException.class);
  }

  @Test
  void theReadOnlyPropertyCannotBeUndone() throws SQLException {
    try (Connection readOnly = Samples.connect(folder, "readOnly=true")) {
      readOnly.setReadOnly(false);

      assertThat(readOnly.isReadOnly()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"memoryLimit=1GB", "memoryLimit=4MB&batchSize=1000"})
  void aScrollableResultGoesAnywhereWhetherOrNotItFitsInMemory(String properties)
      throws SQLException {
    try (Connection limited = Samples.connect(folder, properties)) {
      ResultSet rows =
          limited
              .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
              .executeQuery("SELECT n, repeat('x', 400) || n FROM numbers");
      Random random = new Random(1);
      for (int i = 0; i < 50; i++) {
        int row = 2 + random.nextInt(19_990);
        assertThat(rows.absolute(row) && rows.previous() && rows.next() && rows.next()).isTrue();
        assertThat(rows.getInt(1)).isEqualTo(row + 1).isEqualTo(rows.getRow());
        assertThat(rows.getString(2)).endsWith("x" + (row + 1));
      }

      assertThat(rows.last() && rows.isLast()).isTrue();
      assertThat(rows.getRow()).isEqualTo(20_000);
      assertThat(rows.relative(5)).isFalse();
      assertThat(rows.isAfterLast() && rows.previous() && rows.isLast()).isTrue();
      assertThat(rows.absolute(-20_001)).isFalse();
      assertThat(rows.isBeforeFirst() && rows.next() && rows.isFirst()).isTrue();
    }
  }

  @Test
  void anEmptyResultIsNeitherBeforeNorAfterItsRows() throws SQLException {
    ResultSet rows = statement.executeQuery("SELECT n FROM numbers WHERE n < 0");

    assertThat(rows.isBeforeFirst() || rows.next() || rows.isAfterLast()).isFalse();
    assertFails("24000", rows::first).hasMessageContaining("forward-only");
  }
}
