package dev.parquetjdbc.lake.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.lake.remote.FakeS3;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An Iceberg table that was uploaded to a bucket. */
public class IcebergOnS3Test {
  /** Leaves the ids 1, 3 and 4. */
  public static void writeTable(Path folder) throws IOException {
    WrittenTable table =
        WrittenTable.create(folder, new Schema(optional(1, "id", Types.IntegerType.get())), 2);
    List<DataFile> first = table.append(table.row(1), table.row(2), table.row(3));
    table.append(table.row(4));
    table.commit(table.positionDeletes(first, 1));
  }

  @Test
  void isReadByItsLogWithoutListingItsData(@TempDir Path folder) throws Exception {
    writeTable(folder.resolve("t"));
    try (FakeS3 s3 = new FakeS3()) {
      s3.upload(folder, "lake");

      assertThat(s3.rows("lake", "SELECT id FROM t ORDER BY id")).containsExactly("1", "3", "4");
      assertThat(s3.requests())
          .noneMatch(request -> request.matches("HEAD .*parquet.*|.*prefix=t%2Fdata.*"));
    }
  }
}
