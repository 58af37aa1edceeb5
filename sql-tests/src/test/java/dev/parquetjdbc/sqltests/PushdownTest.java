package dev.parquetjdbc.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Three partitions, each a file of four row groups, each of ten pages; ids rise throughout. */
class PushdownTest {
  private static final int ROWS_PER_FILE = 4 * WrittenFolder.ROWS_PER_GROUP;
  private static final String FIELDS =
      """
      required int32 id; required binary name (STRING); required int64 bloom;
      required binary colour (STRING); optional int32 rare; required group box { required int32 size; }""";

  private static WrittenFolder folder;

  @BeforeAll
  static void write(@TempDir Path root) throws IOException, SQLException {
    folder = new WrittenFolder(root, "?threads=1");
    for (int part = 0; part < 3; part++) {
      int first = part * ROWS_PER_FILE;
      String file = "t/year=%d/month=0%d/a.parquet".formatted(2020 + part, part + 1);
      folder.write(
          file,
          FIELDS,
          ROWS_PER_FILE,
          (row, index) -> {
            int id = first + index;
            row.append("id", id)
                .append("name", "n" + (100_000 + id))
                .append("bloom", id * 7919L % 12_000);
            row.append("colour", id == 5500 ? "green" : id % 2 == 0 ? "amber" : "red");
            if (id != 7777) {
              row.append("rare", 1);
            }
            row.addGroup("box").append("size", id);
          });
      // A file that may still be changing is never cached, so the counts do not depend on earlier
      // tests.
      Files.setLastModifiedTime(
          root.resolve(file), FileTime.from(Instant.now().plus(Duration.ofDays(1))));
    }
  }

  @AfterAll
  static void close() throws SQLException {
    folder.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      year = 2021                        | 4000 | 1 | 4
      year <> 2021                       | 8000 | 2 | 8
      month = '03'                       | 4000 | 1 | 4
      year IS NULL                       | 0    | 0 | 0
      _file LIKE 'year=2022/%'           | 4000 | 1 | 4
      _row_group = 1                     | 3000 | 3 | 3
      id = 4500                          | 1    | 1 | 1
      id BETWEEN 3990 AND 4009           | 20   | 2 | 2
      id > 10999.5                       | 1000 | 1 | 1
      id IN (1, 2, 11000, 50000)         | 3    | 2 | 2
      id < 10 OR name = 'n111999'        | 11   | 2 | 2
      id < 10 OR year = 2022             | 4010 | 2 | 5
      NOT (id >= 10 AND id < 11990)      | 20   | 2 | 2
      NOT (id < 5000 OR year = 2022)     | 3000 | 1 | 3
      name LIKE 'n1055%'                 | 100  | 1 | 1
      rare IS NULL                       | 1    | 1 | 1
      box.size = 9000                    | 1    | 1 | 1
      bloom = 7919                       | 1    | 1 | 1
      colour = 'green'                   | 1    | 1 | 1
      colour IN ('blue', 'pink')         | 0    | 0 | 0
      """)
  void aFilterReadsOnlyTheFilesAndRowGroupsThatItMust(
      String filter, int rows, int files, int groups) throws SQLException {
    String sql = "SELECT id FROM t WHERE " + filter;

    assertThat(folder.rows(sql)).hasSize(rows);
    assertThat(folder.count("files_read", sql)).isEqualTo(files);
    assertThat(folder.count("files_skipped", sql)).isEqualTo(3 - files);
    assertThat(folder.count("row_groups_read", sql)).isEqualTo(groups);
    assertThat(folder.count("row_groups_skipped", sql)).isEqualTo(12 - groups);
  }

  @Test
  void thePageIndexLeavesOnePageOfEachColumn() throws SQLException {
    String sql = "SELECT name FROM t WHERE id = 4550";

    assertThat(folder.rows(sql)).containsExactly("n104550");
    assertThat(folder.count("pages_read", sql)).isEqualTo(2);
    assertThat(folder.count("pages_skipped", sql)).isEqualTo(18);
  }

  @Test
  void otherColumnsAreDecodedOnlyForRowsThatPass() throws SQLException {
    String sql = "SELECT name FROM t WHERE id % 100000 = 4550";

    assertThat(folder.rows(sql)).containsExactly("n104550");
    assertThat(folder.count("pages_read", sql)).isEqualTo(120 + 1);
  }

  @Test
  void boundParametersPruneAsLiteralsDo() throws SQLException {
    String sql = "SELECT id FROM t WHERE (year = ? AND id >= ?) OR name LIKE ?";

    assertThat(folder.rows(sql, 2020, 3999, "n111999%")).containsExactly("3999", "11999");
    assertThat(folder.count("row_groups_read", sql, 2020, 3999, "n111999%")).isEqualTo(2);
    assertThat(folder.count("row_groups_read", sql, 2021, 0, "x%")).isEqualTo(4);
  }

  @Test
  void aLimitStopsTheScan() throws SQLException {
    String sql = "SELECT id FROM t LIMIT 2 OFFSET 5000";

    assertThat(folder.rows(sql)).containsExactly("5000", "5001");
    assertThat(folder.count("row_groups_read", sql)).isEqualTo(1);
    assertThat(folder.count("row_groups_read", "SELECT id FROM t LIMIT 2")).isEqualTo(1);
  }

  @Test
  void distinctReadsOnlyTheRowGroupsThatMayHoldANewValue() throws SQLException {
    String sql = "SELECT DISTINCT colour FROM t";

    assertThat(folder.rows(sql)).containsExactly("amber", "red", "green");
    assertThat(folder.count("row_groups_read", sql)).isEqualTo(2);
    assertThat(folder.rows("SELECT DISTINCT rare FROM t")).hasSize(2);
    assertThat(folder.rows("SELECT count(DISTINCT colour), count(colour) FROM t"))
        .containsExactly("3|12000");
    assertThat(folder.rows("SELECT DISTINCT colour FROM t WHERE id % 2 = 1 OR id = 11998"))
        .containsExactly("red", "amber");
  }

  @Test
  void distinctKeepsNoLongValuesToSkipRowGroupsBy(@TempDir Path root)
      throws IOException, SQLException {
    try (WrittenFolder documents = new WrittenFolder(root, "?threads=1")) {
      String text = "x".repeat(2000);
      documents.write(
          "t.parquet",
          "required binary text (STRING);",
          3 * WrittenFolder.ROWS_PER_GROUP,
          (row, index) -> row.append("text", text + index % 2));
      String sql = "SELECT DISTINCT text FROM t";

      assertThat(documents.count("row_groups_read", sql)).isEqualTo(3);
      assertThat(documents.rows(sql)).containsExactly(text + 0, text + 1);
    }
  }

  @Test
  void aTopNCountsARowGroupOnceThoughItReturnsForTheOtherColumns() throws SQLException {
    String sql = "SELECT name, colour FROM t ORDER BY id DESC LIMIT 1";

    assertThat(folder.rows(sql)).containsExactly("n111999|red");
    assertThat(folder.count("row_groups_read", sql)).isEqualTo(1);
    assertThat(folder.count("row_groups_skipped", sql)).isEqualTo(11);
  }

  @Test
  void aNumberFindsAPartitionWithLeadingZeros() throws SQLException {
    String sql = "SELECT id FROM t WHERE month = 2";

    assertThat(folder.rows(sql)).hasSize(ROWS_PER_FILE);
    assertThat(folder.count("pages_read", sql)).isEqualTo(40);
  }
}
