package dev.parquetjdbc.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlattenedNamesTest {
  @Test
  void aFlattenedFieldNeedsNoQuotes(@TempDir Path root) throws IOException, SQLException {
    try (WrittenFolder folder = new WrittenFolder(root, "?nested=flatten")) {
      folder.write(
          "t.parquet",
          "required group size { required int32 width; }",
          1,
          (row, index) -> row.addGroup(0).add(0, 7));

      assertThat(folder.rows("SELECT size.width + t.size.width FROM t")).containsExactly("14");
    }
  }
}
