package dev.parquetjdbc.benchmarks.race;

import dev.parquetjdbc.benchmarks.data.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;

/** Times the command line's CSV output against a new JVM in which DuckDB copies to a CSV file. */
public final class CsvRace {
  private CsvRace() {}

  public static Outcome race(Contestant subject, Path data, Suite suite, int runs)
      throws IOException, SQLException {
    System.out.printf("%-20s %28s%n", "", "new JVM: ms, DuckDB, ratio");
    Path file = Files.createTempFile("race", ".csv");
    try {
      return suite.time(
          trial ->
              Outcome.Result.once(
                  trial.name(),
                  Duel.cold(runs)
                      .medians(
                          run -> lap(commandLine(subject, data, trial.sql(run, file), file), file),
                          run -> lap(duckDb(data, trial.sql(run, file), file), file))));
    } finally {
      Files.deleteIfExists(file);
    }
  }

  private static ProcessBuilder commandLine(Contestant subject, Path data, String sql, Path file) {
    return NewJvm.of(subject.name(), "dev.parquetjdbc.cli.Main", "-ocsv", data.toString(), sql)
        .redirectOutput(file.toFile());
  }

  private static ProcessBuilder duckDb(Path data, String sql, Path file) {
    return NewJvm.of(
        CsvRace.class, data.toString(), "COPY (%s) TO '%s'".formatted(sql, DuckDb.escape(file)));
  }

  /** The answer is a hash of the rows that DuckDB reads back. */
  private static Lap lap(ProcessBuilder command, Path file) throws IOException, SQLException {
    Files.deleteIfExists(file);
    Lap lap = Lap.of(() -> NewJvm.run(command));
    return lap.answering(Answers.digestOfFile("read_csv", file));
  }

  /** DuckDB's JVM. Its arguments are the folder and the statement. */
  public static void main(String[] args) throws IOException, SQLException {
    try (Connection connection = Contestant.DUCKDB.open(Path.of(args[0]))) {
      Reading.WRITE.execute(connection, args[1], 0);
    }
  }
}
