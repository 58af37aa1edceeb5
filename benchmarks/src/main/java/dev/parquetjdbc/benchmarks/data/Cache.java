package dev.parquetjdbc.benchmarks.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Where generated data is kept between runs. */
final class Cache {
  static final Path FOLDER = locate();

  /** Fills an empty folder. */
  interface Generator {
    void write(Statement duckDb, Path folder) throws IOException, SQLException;
  }

  private Cache() {}

  private static Path locate() {
    String named = System.getenv("BENCHMARK_DATA");
    return named != null
        ? Path.of(named).toAbsolutePath()
        : Path.of(System.getProperty("user.home"), ".cache", "parquet-jdbc-benchmarks");
  }

  /** The folder of that name, which appears only once it is complete. */
  static Path get(String name, Generator generator) throws IOException, SQLException {
    Path folder = FOLDER.resolve(name);
    if (!Files.exists(folder)) {
      System.err.println("Generating " + folder);
      Path draft = Files.createTempDirectory(Files.createDirectories(FOLDER), "draft");
      try (Connection connection = DuckDb.connect();
          Statement duckDb = connection.createStatement()) {
        generator.write(duckDb, draft);
      }
      Files.move(draft, folder);
    }
    return folder;
  }
}
