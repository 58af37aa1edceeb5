package dev.parquetjdbc.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.parquetjdbc.vectors.memory.MemoryBudget;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.Test;

/** Batch sizes, ownership of memory, and every way for a reader to end. */
class ReaderTest extends ExportFixture {
  private static final String ENDLESS =
      "SELECT i + j FROM range(1000000) a(i), range(1000000) b(j)";

  private static List<Integer> batchSizes(ArrowReader reader) throws IOException {
    try (reader) {
      List<Integer> sizes = new ArrayList<>();
      while (reader.loadNextBatch()) {
        sizes.add(reader.getVectorSchemaRoot().getRowCount());
      }
      assertThat(reader.loadNextBatch()).isFalse();
      assertThat(reader.getVectorSchemaRoot().getRowCount()).isZero();
      return sizes;
    }
  }

  private static void drain(ArrowReader reader) throws IOException {
    while (reader.loadNextBatch()) {
      assertThat(reader.bytesRead()).isPositive();
    }
  }

  private static void assertFailsWith(String sqlState, ArrowReader reader) {
    assertThatThrownBy(() -> drain(reader))
        .isInstanceOf(IOException.class)
        .cause()
        .isInstanceOfSatisfying(
            SQLException.class, cause -> assertThat(cause.getSQLState()).isEqualTo(sqlState));
  }

  @Test
  void everyBatchButTheLastIsFull() throws Exception {
    ResultSet result = query("SELECT id FROM everything WHERE id % 2 = 0");

    assertThat(batchSizes(export.withBatchSize(1100).open(result)))
        .containsExactly(1100, 1100, 300);
  }

  @Test
  void anEmptyResultHasASchemaAndNoBatches() throws Exception {
    ArrowReader reader = export.open(query("SELECT * FROM everything WHERE id < 0"));

    assertThat(reader.getVectorSchemaRoot().getSchema().getFields()).hasSize(51);
    assertThat(batchSizes(reader)).isEmpty();
  }

  @Test
  void noColumnsStillCountTheRows() throws Exception {
    ArrowReader reader = export.withColumns().withBatchSize(3000).open(query("FROM everything"));

    assertThat(reader.getVectorSchemaRoot().getFieldVectors()).isEmpty();
    assertThat(batchSizes(reader)).containsExactly(3000, 2000);
  }

  @Test
  void chosenColumnsComeInTheOrderGiven() throws Exception {
    assertThat(Cells.of(export.withColumns("C", "a").open(query("SELECT 1 a, 2 b, 3 c"))))
        .containsExactly(List.of(3, 1));
  }

  @Test
  void columnsMayShareAName() throws Exception {
    try (ArrowReader reader = export.open(query("SELECT 1 AS a, 'x' AS a"))) {
      assertThat(reader.getVectorSchemaRoot().getSchema().getFields())
          .extracting(field -> field.getName())
          .containsExactly("a", "a");
      assertThat(Cells.of(reader)).containsExactly(List.of(1, "x"));
    }
  }

  @Test
  void startsAfterTheCursorAndObeysMaxRows() throws Exception {
    Statement statement =
        connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
    statement.setMaxRows(3002);
    ResultSet result = statement.executeQuery("SELECT id FROM everything");
    result.absolute(3000);

    assertThat(Cells.of(export.open(result))).containsExactly(List.of(3000L), List.of(3001L));
  }

  @Test
  void exportsAPoolsPreparedStatementEachTimeItRuns() throws Exception {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl("jdbc:parquet:" + folder);
      pool.setMaximumPoolSize(1);
      try (Connection pooled = pool.getConnection();
          PreparedStatement statement =
              pooled.prepareStatement("SELECT id FROM everything WHERE id = ?")) {
        for (long id : new long[] {7, 4000}) {
          statement.setLong(1, id);
          ResultSet result = statement.executeQuery();

          assertThat(Cells.of(export.open(result))).containsExactly(List.of(id));
          assertThat(result.isClosed()).isTrue();
        }
      }
    }
  }

  @Test
  void refusesAnotherDriversResultAndAnEmptyBatchSize() throws Exception {
    try (Connection duckDb = duckDb()) {
      assertThatThrownBy(() -> export.open(duckDb.createStatement().executeQuery("SELECT 1")))
          .hasMessageContaining("Only a jdbc:parquet: result");
    }
    assertThatThrownBy(() -> export.withBatchSize(0)).hasMessageContaining("at least 1");
  }

  @Test
  void aKeptBatchOutlivesTheReader() throws Exception {
    String sql = "SELECT id, c10, n21 FROM everything";
    ArrowReader reader = export.withBatchSize(100).open(query(sql));
    reader.loadNextBatch();

    try (VectorSchemaRoot kept = reader.getVectorSchemaRoot().slice(0)) {
      batchSizes(reader);
      assertSameRows(Cells.of(kept), Cells.of(query(sql + " LIMIT 100")));
    }
  }

  @Test
  void reusedVectorsKeepTheirMemory() throws Exception {
    try (ArrowReader reader =
        export
            .withBatchSize(100)
            .withReusedVectors(true)
            .open(query("SELECT id FROM everything"))) {
      reader.loadNextBatch();
      long address = reader.getVectorSchemaRoot().getVector(0).getDataBufferAddress();
      reader.loadNextBatch();

      assertThat(reader.getVectorSchemaRoot().getVector(0).getDataBufferAddress())
          .isEqualTo(address);
      assertThat(reader.getVectorSchemaRoot().getVector(0).getObject(0)).isEqualTo(100L);
    }
  }

  @Test
  void nativeCodeReadsTheStream() throws Exception {
    String totals = "SELECT count(n0), sum(n8), max(n10), max(n12), max(n22), max(n23) FROM ";
    try (DuckDBConnection duckDb = duckDb().unwrap(DuckDBConnection.class);
        Statement statement = duckDb.createStatement();
        ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
      Data.exportArrayStream(
          allocator, export.withBatchSize(999).open(query("FROM everything")), stream);
      duckDb.registerArrowStream("exported", stream);

      assertSameRows(
          Cells.of(statement.executeQuery(totals + "exported")),
          Cells.of(
              statement.executeQuery(totals + "'" + folder.resolve("everything.parquet") + "'")));
    }
  }

  @Test
  void moreThanTwoGigabytesOfStringsAreCutIntoBatches() throws Exception {
    String sql = "SELECT repeat('ab', 500000) FROM range(2200)";
    long rows = 0;
    try (ArrowReader reader = export.withReusedVectors(true).open(query(sql))) {
      while (reader.loadNextBatch()) {
        VarCharVector strings = (VarCharVector) reader.getVectorSchemaRoot().getVector(0);
        rows += strings.getValueCount();
        assertThat(strings.getObject(strings.getValueCount() - 1).toString())
            .isEqualTo("ab".repeat(500_000));
      }
      assertThat(reader.bytesRead()).isGreaterThan(Integer.MAX_VALUE);
    }
    assertThat(rows).isEqualTo(2200);
  }

  @Test
  void anErrorMidStreamIsNeverAnEnd() throws Exception {
    String sql = "SELECT 1 // (i - 50000) FROM range(100000) t(i)";
    try (ArrowReader reader = export.withReusedVectors(true).open(query(sql))) {
      assertThat(reader.loadNextBatch()).isTrue();

      assertFailsWith("22012", reader);
      assertFailsWith("22012", reader);
      assertThat(allocator.getAllocatedMemory()).isZero();
    }
  }

  @Test
  void aFullAllocatorIsAClearError() throws Exception {
    try (BufferAllocator small = allocator.newChildAllocator("small", 0, 100_000);
        ArrowReader reader = ArrowExport.to(small).open(query("FROM everything"))) {
      assertFailsWith("53200", reader);
      assertThat(small.getAllocatedMemory()).isZero();
    }
  }

  @Test
  void cancellingStopsTheReader() throws Exception {
    Statement statement = connection.createStatement();
    try (ArrowReader reader = export.open(statement.executeQuery(ENDLESS))) {
      reader.loadNextBatch();
      statement.cancel();

      assertFailsWith("57014", reader);
    }
  }

  @Test
  void theTimeoutStopsTheReader() throws Exception {
    Statement statement = connection.createStatement();
    statement.setQueryTimeout(1);
    try (ArrowReader reader = export.open(statement.executeQuery(ENDLESS))) {
      assertFailsWith("HYT00", reader);
    }
  }

  @Test
  void anotherThreadMayCloseABusyReader() throws Exception {
    ArrowReader reader = export.open(query(ENDLESS));
    reader.loadNextBatch();
    FutureTask<Void> reading =
        new FutureTask<>(
            () -> {
              drain(reader);
              return null;
            });
    new Thread(reading).start();

    reader.close();

    assertThatThrownBy(() -> reading.get(1, TimeUnit.MINUTES))
        .hasCauseInstanceOf(IOException.class);
  }

  @Test
  void closingEarlyFreesTheDriversMemoryToo() throws Exception {
    long before = MemoryBudget.pooledBytes();
    ArrowReader reader =
        export.withBatchSize(10).withReusedVectors(true).open(query("FROM everything ORDER BY c6"));
    reader.loadNextBatch();
    assertThat(MemoryBudget.pooledBytes()).isGreaterThan(before);

    reader.close();
    reader.close();

    assertThat(MemoryBudget.pooledBytes()).isEqualTo(before);
    assertThat(allocator.getAllocatedMemory()).isZero();
    assertFailsWith("24000", reader);
  }
}
