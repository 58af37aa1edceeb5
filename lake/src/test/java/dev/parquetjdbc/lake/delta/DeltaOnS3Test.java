package dev.parquetjdbc.lake.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.lake.remote.FakeS3;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Delta table that was uploaded to a bucket. */
public class DeltaOnS3Test {
  /** Leaves the id 3. */
  public static void writeTable(Path folder) throws IOException {
    KernelTable table = KernelTable.create(folder, DeltaFixture.WORDS, Map.of());
    table.insert("{'id': 1}", "{'id': 2}");
    table.insert("{'id': 3}");
    table.removeFileOf(1);
  }

  @Test
  void isReadByItsLogWithNoLookAtEachFile(@TempDir Path folder) throws Exception {
    writeTable(folder.resolve("t"));
    try (FakeS3 s3 = new FakeS3()) {
      s3.upload(folder, "lake");

      assertThat(s3.rows("lake/t", "SELECT id FROM t")).containsExactly("3");
      assertThat(s3.requests()).noneMatch(request -> request.startsWith("HEAD"));
    }
  }
}
