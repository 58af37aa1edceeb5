package dev.parquetjdbc.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parquetjdbc.parquet.metadata.Encoding;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Values;
import dev.parquetjdbc.vectors.scan.Scalar;
import dev.parquetjdbc.vectors.scan.ScanContext;
import dev.parquetjdbc.vectors.scan.ValueSet;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB writes a whole chunk as one page. */
class LargePageTest {
  private static final int ROWS = 60_000;
  private static final String QUERY =
      "SELECT range AS id, CASE WHEN range % 11 > 0 THEN repeat('ab', range % 120) || range END AS text FROM range("
          + ROWS
          + ")";

  @TempDir Path folder;

  private Path write(String codec, String version) throws SQLException {
    return TestFiles.writeWithDuckDb(
        folder.resolve("t.parquet"),
        QUERY,
        "ROW_GROUP_SIZE 200000, COMPRESSION " + codec + ", PARQUET_VERSION " + version);
  }

  private static List<Object> row(long id) {
    return Arrays.asList(id, id % 11 > 0 ? "ab".repeat((int) (id % 120)) + id : null);
  }

  private static List<List<Object>> allRows() {
    return LongStream.range(0, ROWS).mapToObj(LargePageTest::row).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"uncompressed", "snappy", "zstd", "gzip", "brotli"})
  void pagesLargerThanTheBudgetStream(String codec) throws SQLException {
    long budget = 2 << 20;
    try (ParquetFile file = ParquetFile.open(write(codec, "v1"))) {
      assertThat(file.footer().metadata().rowGroups().get(0).chunk(1).uncompressedSize())
          .isGreaterThan(3 * budget);
      ValueSet few =
          ValueSet.ofPoints(List.of(Scalar.Exact.of(20_000, 0), Scalar.Exact.of(50_001, 0)));

      assertThat(TestFiles.rows(file.selectAll(), TestFiles.context(budget)).equals(allRows()))
          .isTrue();
      for (ScanContext context : List.of(TestFiles.context(budget), TestFiles.context())) {
        assertThat(TestFiles.rows(file.selectAll().where("id", few), context))
            .containsExactly(row(20_000), row(50_001));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstd"})
  void theFirstRowsCostOnlyTheStartOfAPage(String codec) throws SQLException {
    ScanContext context = TestFiles.context();
    try (ParquetFile file = ParquetFile.open(write(codec, "v1"))) {
      try (BatchStream batches = file.selectAll().batchSize(200).batches(context)) {
        assertThat(Values.get(DataType.VARCHAR, batches.next().column(1), 199))
            .isEqualTo(row(199).get(1));
        assertThat(context.memory().reservedBytes()).isLessThan(512 * 1024);
      }
      assertThat(TestFiles.rows(file.selectAll(), context).equals(allRows())).isTrue();
    }
  }

  @Test
  void readsDuckDbsDeltaEncodings() throws SQLException {
    Path path = write("lz4_raw", "v2");
    try (ParquetFile file = ParquetFile.open(path)) {
      assertThat(file.footer().metadata().rowGroups().get(0).chunk(1).encodings())
          .contains(Encoding.DELTA_LENGTH_BYTE_ARRAY);
    }
    assertThat(TestFiles.rows(path).equals(allRows())).isTrue();
  }

  @Test
  void aPageThatCannotStreamOrFitNamesTheLimit() throws SQLException {
    try (ParquetFile file = ParquetFile.open(write("lz4_raw", "v1"))) {
      assertThatThrownBy(() -> TestFiles.rows(file.select("text"), TestFiles.context(2 << 20)))
          .hasMessageContainingAll("memoryLimit", "column text", "t.parquet");
    }
  }
}
