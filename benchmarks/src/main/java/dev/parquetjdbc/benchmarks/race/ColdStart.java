package dev.parquetjdbc.benchmarks.race;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Times a new JVM that connects, lists the tables and some columns, and shows a first screen. */
public final class ColdStart {
  private static final String FIRST_SCREEN =
      "SELECT * FROM lineitem WHERE l_quantity > 10 LIMIT 200";

  private ColdStart() {}

  /** Races on the TPC-H tables in {@code data}. */
  public static Outcome race(Contestant subject, Path data, int runs)
      throws IOException, SQLException {
    Outcome.Times times =
        Duel.cold(runs).medians(run -> lap(subject, data), run -> lap(Contestant.DUCKDB, data));
    System.out.println("ms, DuckDB, ratio: " + times);
    return new Outcome("cold start", List.of(Outcome.Result.once("first-screen", times)), 0);
  }

  private static Lap lap(Contestant contestant, Path data) throws IOException, SQLException {
    ProcessBuilder child = NewJvm.of(ColdStart.class, contestant.name(), data.toString());
    return Lap.of(() -> NewJvm.run(child));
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
