package dev.parquetjdbc.writing;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.SplittableRandom;

/**
 * A process that writes until it is killed. Each statement adds {@link #ROWS} rows of a new batch
 * number to a table, and the process prints the table and the number once it has returned.
 */
final class EndlessWriter {
  static final int ROWS = 60;

  private EndlessWriter() {}

  /** Takes the root, and a seed that no other writer there has. */
  public static void main(String[] arguments) throws SQLException {
    long seed = Long.parseLong(arguments[1]);
    SplittableRandom random = new SplittableRandom(seed);
    try (Sql sql = Sql.open(Path.of(arguments[0]), "")) {
      for (long batch = seed * 1_000_000; !System.out.checkError(); batch++) {
        String rows =
            "SELECT %d::BIGINT AS batch, i AS n, i %% 12 AS p FROM range(%d) r(i)"
                .formatted(batch, ROWS);
        int kind = random.nextInt(6);
        String table = kind < 4 ? "parts" : "single";
        sql.update(
            switch (kind) {
              case 3 ->
                  "CREATE OR REPLACE TABLE parts WITH (PARTITION_BY p) AS FROM parts UNION ALL "
                      + rows;
              case 4 -> "COPY (FROM single UNION ALL " + rows + ") TO 'single.parquet' (OVERWRITE)";
              default -> "INSERT INTO " + table + " " + rows;
            });
        System.out.println(table + " " + batch);
      }
    }
  }
}
