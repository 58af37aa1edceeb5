package dev.parquetjdbc.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.differential.Folders;
import dev.parquetjdbc.differential.Oracle;
import dev.parquetjdbc.vectors.memory.MemoryBudget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** A folder of tables and one for spilling, and what the driver may have left open in them. */
record Sandbox(Path root) {
  Path data() {
    return root.resolve("data");
  }

  Path temp() {
    return root.resolve("temp");
  }

  /** Has DuckDB write a file with these options of its COPY statement. */
  Path write(String name, String query, String options) throws IOException, SQLException {
    Path file = data().resolve(name + ".parquet");
    Files.createDirectories(file.getParent());
    try (Oracle duckDb = new Oracle()) {
      duckDb.execute("SET memory_limit = '8GB'");
      duckDb.writeParquet(query, file, options);
    }
    Folders.allowCaching(data());
    return file;
  }

  /** Writes {@code t}: a unique id, a key with ten rows, a key that is mostly 0, and a string. */
  void writeRows(int count, String codec) throws IOException, SQLException {
    write(
        "t",
        """
        SELECT range AS id, range * 7919 %% %d AS k, CASE WHEN range %% 10 < 8 THEN 0 ELSE range END AS skewed,
          md5(range::VARCHAR) AS s
        FROM range(%d)"""
            .formatted(count / 10, count),
        "ROW_GROUP_SIZE %d, COMPRESSION %s".formatted(count / 10, codec));
  }

  String url(String properties) {
    return "jdbc:parquet:%s?tempDirectory=%s&%s".formatted(data(), temp(), properties);
  }

  Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection(url(properties));
  }

  /** The files below {@code folder} that this process has open; none where it cannot tell. */
  static List<Path> openFiles(Path folder) throws IOException {
    Path descriptors = Path.of("/proc/self/fd");
    if (!Files.isDirectory(descriptors)) {
      return List.of();
    }
    try (Stream<Path> links = Files.list(descriptors)) {
      return links.filter(link -> leadsInto(link, folder)).toList();
    }
  }

  private static boolean leadsInto(Path link, Path folder) {
    try {
      return Files.readSymbolicLink(link).startsWith(folder);
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }

  void assertNothingIsHeld() throws IOException {
    assertThat(MemoryBudget.pooledBytes()).as("reserved bytes").isZero();
    assertThat(openFiles(root)).as("open files").isEmpty();
    if (Files.exists(temp())) {
      assertThat(temp()).isEmptyDirectory();
    }
  }
}
