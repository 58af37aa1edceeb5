package dev.parquetjdbc.limits;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoughUseTest {
  @TempDir Path folder;

  @Test
  void aCrowdOfConnectionsGetsRightAnswersAndLeavesNothingBehind() throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Crowd.writeTables(sandbox, 20_000, "zstd");

    Crowd.run(sandbox, 3);
  }

  @Test
  void damagedFilesGiveRowsOrAnErrorThatNamesThem() throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Mutations.writeOriginals(sandbox);

    Mutations.run(sandbox, 1000);
  }
}
