package dev.parquetjdbc.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.vectors.FaultException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** Damages files at random, and queries them with everything above the reader in play. */
final class Mutations {
  private static final List<String> COLUMNS =
      List.of(
          "range",
          "(range % 5)::VARCHAR",
          "CASE WHEN range % 3 > 0 THEN md5(range::VARCHAR) END",
          "(range / 7)::DECIMAL(30, 4)",
          "TIMESTAMP '2020-01-01' + INTERVAL (range) HOUR",
          "DATE '2020-01-01' + range::INTEGER",
          "[{'a': range, 'b': ['x', NULL]}]",
          "MAP {range: range / 3}");
  private static final List<String> QUERIES =
      List.of(
          "SELECT * FROM mutant",
          "SELECT count(*), min(COLUMNS(*)) FROM mutant",
          "SELECT DISTINCT * FROM mutant ORDER BY 1 LIMIT 5");

  private Mutations() {}

  static void writeOriginals(Sandbox sandbox) throws IOException, SQLException {
    for (int i = 0; i < 2 * COLUMNS.size(); i++) {
      sandbox.write(
          "original" + i,
          "SELECT %s AS c FROM range(40)".formatted(COLUMNS.get(i / 2)),
          i % 2 == 0 ? "COMPRESSION uncompressed" : "COMPRESSION zstd, PARQUET_VERSION v2");
    }
  }

  /** Takes the sandbox's folder and the number of files. */
  public static void main(String[] arguments) throws Exception {
    Duration longest = run(new Sandbox(Path.of(arguments[0])), Integer.parseInt(arguments[1]));
    assertThat(longest).isLessThan(Duration.ofSeconds(1));
  }

  /** Returns the most processor time that one file took. */
  static Duration run(Sandbox sandbox, int rounds) throws IOException, SQLException {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    Random random = new Random(rounds);
    long longest = 0;
    int refused = 0;
    try (Connection connection = sandbox.connect("threads=1&verifyChecksums=false")) {
      for (String sql : QUERIES) {
        Digest.of(connection, sql.replace("mutant", "original0"));
      }
      for (int round = 0; round < rounds; round++) {
        // Runs of one original let the plans be reused.
        Path original =
            sandbox
                .data()
                .resolve("original%d.parquet".formatted(2L * COLUMNS.size() * round / rounds));
        Path mutant = sandbox.data().resolve("mutant.parquet");
        // Overwriting a file makes some file systems wait for the disk.
        Files.deleteIfExists(mutant);
        Files.write(mutant, mutate(Files.readAllBytes(original), random));
        long start = clock.getCurrentThreadCpuTime();
        refused += isRefused(connection, QUERIES.get(round % QUERIES.size())) ? 1 : 0;
        longest = Math.max(longest, clock.getCurrentThreadCpuTime() - start);
      }
    }
    assertThat(refused).isBetween(rounds / 10, rounds * 9 / 10);
    sandbox.assertNothingIsHeld();
    return Duration.ofNanos(longest);
  }

  private static byte[] mutate(byte[] bytes, Random random) {
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(bytes.length);
      bytes[at] =
          (byte) (random.nextBoolean() ? random.nextInt() : bytes[at] ^ (1 << random.nextInt(8)));
    }
    return bytes;
  }

  private static boolean isRefused(Connection connection, String sql) throws SQLException {
    try {
      Digest.of(connection, sql);
      return false;
    } catch (SQLException e) {
      // A damaged value may be readable, and yet no date that Java has.
      boolean namesTheCause = e.getMessage().contains("mutant") || e.getSQLState().startsWith("22");
      if (!namesTheCause || !(e.getCause() instanceof FaultException)) {
        throw e;
      }
      return true;
    }
  }
}
