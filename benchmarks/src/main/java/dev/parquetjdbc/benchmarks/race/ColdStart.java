package dev.parquetjdbc.benchmarks.race;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.duckdb.DuckDBDriver;

/** Times a new JVM that connects, lists the tables and some columns, and shows a first screen. */
public final class ColdStart {
  private static final String FIRST_SCREEN =
      "SELECT * FROM lineitem WHERE l_quantity > 10 LIMIT 200";

  private ColdStart() {}

  /** Races on the TPC-H tables in {@code data}. */
  public static Outcome race(Contestant subject, Path data, int runs)
      throws IOException, InterruptedException {
    double[] ours = new double[runs];
    double[] peer = new double[runs];
    for (int run = 0; run < runs; run++) {
      ours[run] = timeChild(subject, data);
      peer[run] = timeChild(Contestant.DUCKDB, data);
    }
    Outcome.Times times = Outcome.Times.medians(ours, peer);
    System.out.println("ms, DuckDB, ratio: " + times);
    return new Outcome(
        "cold start",
        List.of(new Outcome.Result("first-screen", times, Outcome.Times.UNMEASURED, 0)),
        0);
  }

  private static double timeChild(Contestant contestant, Path data)
      throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath =
        location(ColdStart.class) + File.pathSeparator + location(DuckDBDriver.class);
    ProcessBuilder child =
        new ProcessBuilder(
            java, "-cp", classPath, ColdStart.class.getName(), contestant.name(), data.toString());
    long start = System.nanoTime();
    if (child.inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException(contestant.name() + " did not show its first screen");
    }
    return (System.nanoTime() - start) / 1e6;
  }

  private static Path location(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** The new JVM. Its arguments are the contestant's name and the folder. */
  public static void main(String[] args) throws IOException, SQLException {
    boolean isShown;
    try (Connection connection = new Contestant(args[0]).open(Path.of(args[1]));
        Statement statement = connection.createStatement()) {
      DatabaseMetaData metadata = connection.getMetaData();
      isShown =
          Answers.read(metadata.getTables(null, null, "%", null)).size() >= 8
              && Answers.read(metadata.getColumns(null, null, "lineitem", "%")).size() == 16
              && Answers.read(statement.executeQuery(FIRST_SCREEN)).size() == 200;
    }
    System.exit(isShown ? 0 : 1);
  }
}
