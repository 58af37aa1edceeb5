package dev.parquetjdbc.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes that leave a table's folders looking as they did. */
class LiveTablesTest {
  @TempDir Path root;

  /** Makes everything old enough to be cached. */
  private void settle() throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.toList()) {
        Files.setLastModifiedTime(path, FileTime.fromMillis(0));
      }
    }
  }

  @Test
  void aFileOverwrittenInAPrunedPartitionChangesTheColumns() throws IOException, SQLException {
    try (WrittenFolder folder = new WrittenFolder(root, "")) {
      folder.write("old.parquet", "required int32 id;", 1, (row, index) -> row.add(0, 1));
      folder.write(
          "new.parquet",
          "required int32 id; required int32 more;",
          1,
          (row, index) -> row.append("id", 2).append("more", 3));
      for (int k = 0; k < 300; k++) {
        Files.copy(
            root.resolve("old.parquet"),
            Files.createDirectories(root.resolve("t/k=" + k)).resolve("a.parquet"));
      }
      settle();
      assertThat(folder.rows("SELECT * FROM t WHERE k = 7")).containsExactly("1|7");

      Files.write(root.resolve("t/k=9/a.parquet"), Files.readAllBytes(root.resolve("new.parquet")));

      assertThat(folder.rows("SELECT * FROM t WHERE k = 7")).containsExactly("1|NULL|7");
    }
  }
}
