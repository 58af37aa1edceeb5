package dev.parquetjdbc.sqltests;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.JulianFields;
import java.util.List;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables whose files come from different writers. */
class MixedFilesTest {
  @TempDir Path root;

  private static NanoTime int96(String day, long nanos) {
    return new NanoTime((int) LocalDate.parse(day).getLong(JulianFields.JULIAN_DAY), nanos);
  }

  @Test
  void int96BesideUtcTimestampsIsUtcInAnyZone() throws IOException, SQLException {
    List<NanoTime> old =
        List.of(int96("0001-01-01", 1), int96("2024-06-01", 0), int96("9999-12-31", 999));
    try (WrittenFolder folder = new WrittenFolder(root, "?timeZone=Asia/Tokyo");
        WrittenFolder local = new WrittenFolder(root, "?timeZone=Asia/Tokyo&instants=local")) {
      folder.write(
          "t/1.parquet", "required int96 moment;", 3, (row, index) -> row.add(0, old.get(index)));
      folder.write(
          "t/2.parquet",
          "required int64 moment (TIMESTAMP(MILLIS,true));",
          1,
          (row, index) -> row.add(0, Instant.parse("2024-06-01T00:00:00Z").toEpochMilli()));

      assertThat(folder.rows("SELECT moment FROM t ORDER BY 1"))
          .containsExactly(
              "0001-01-01T00:00:00.000000001Z",
              "2024-06-01T00:00:00Z",
              "2024-06-01T00:00:00Z",
              "9999-12-31T00:00:00.000000999Z");
      assertThat(folder.rows("SELECT count(DISTINCT moment) FROM t")).containsExactly("3");
      for (WrittenFolder each : List.of(folder, local)) {
        assertThat(each.rows("SELECT _file FROM t WHERE moment = TIMESTAMP '2024-06-01 09:00:00'"))
            .containsExactly("1.parquet", "2.parquet");
      }
    }
  }

  @Test
  void aFirstFileWithoutColumnsDoesNotRule() throws IOException, SQLException {
    ByteArrayOutputStream footer = new ByteArrayOutputStream();
    Util.writeFileMetaData(
        new FileMetaData(1, List.of(new SchemaElement("empty").setNum_children(0)), 0, List.of()),
        footer);
    byte[] magic = "PAR1".getBytes(US_ASCII);
    ByteBuffer file = ByteBuffer.allocate(footer.size() + 12).order(ByteOrder.LITTLE_ENDIAN);
    file.put(magic).put(footer.toByteArray()).putInt(footer.size()).put(magic);
    try (WrittenFolder folder = new WrittenFolder(root, "?onMismatch=first")) {
      folder.write("t/2.parquet", "required int32 id;", 1, (row, index) -> row.add(0, 7));
      Files.write(root.resolve("t/1.parquet"), file.array());

      assertThat(folder.rows("SELECT * FROM t")).containsExactly("7");
    }
  }

  @Test
  void aPartitionWithAFractionIsNotRoundedToMeetAnInteger() throws IOException, SQLException {
    try (WrittenFolder folder = new WrittenFolder(root, "")) {
      for (String rate : List.of("1.4", "1.5", "02")) {
        folder.write(
            "t/rate=" + rate + "/a.parquet",
            "required int32 id;",
            1,
            (row, index) -> row.add(0, 1));
      }

      assertThat(folder.rows("SELECT rate FROM t WHERE rate = 2")).containsExactly("02");
      assertThat(folder.rows("SELECT rate FROM t WHERE rate = ?", 2L)).containsExactly("02");
      assertThat(folder.rows("SELECT rate FROM t WHERE rate > 1")).hasSize(3);
    }
  }
}
