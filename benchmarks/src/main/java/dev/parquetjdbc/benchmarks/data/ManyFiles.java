package dev.parquetjdbc.benchmarks.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;

/** Folders of thousands of small files, for timing the metadata calls. */
public enum ManyFiles {
  /** Each file is a table. */
  TABLES,
  /** One table, with ten files in each partition. */
  FILES;

  private static final int FILES_PER_PARTITION = 10;

  public Path folder(int count) throws IOException, SQLException {
    return Cache.get(
        this + "-" + count,
        (duckDb, folder) -> {
          Path model = folder.resolve("model");
          duckDb.execute(
              "COPY (SELECT i AS id, 'n' || i AS name, i / 4 AS amount, DATE '2024-01-01' AS due FROM range(100) t(i)) TO '%s' (FORMAT parquet)"
                  .formatted(DuckDb.escape(model)));
          for (int number = 0; number < count; number++) {
            Path file = folder.resolve(name(number));
            Files.createDirectories(file.getParent());
            Files.copy(model, file);
          }
          Files.delete(model);
        });
  }

  private String name(int number) {
    return this == TABLES
        ? "table_%d.parquet".formatted(number)
        : "facts/batch=%d/part-%d.parquet".formatted(number / FILES_PER_PARTITION, number);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
