package dev.parquetjdbc.benchmarks.race;

import dev.parquetjdbc.benchmarks.data.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;

/** One contestant's connection, and the file that its statements may write. */
final class Lane implements AutoCloseable {
  private static final long PATIENCE_MINUTES = 10;
  private static final Timer WATCHDOG = new Timer(true);

  private final Connection connection;
  private final Path output;

  record Lap(double millis, List<?> answer) {}

  Lane(Contestant contestant, Path data) throws IOException, SQLException {
    connection = contestant.open(data);
    output = Files.createTempDirectory(data, "_race").resolve("written.parquet");
  }

  Connection connection() {
    return connection;
  }

  long bytesWritten() throws IOException {
    return Files.size(output);
  }

  Lap run(Trial trial, int number) throws IOException, SQLException {
    Files.deleteIfExists(output);
    String sql = trial.sql(number, output);
    TimerTask alarm = alarm(trial);
    try {
      long start = System.nanoTime();
      List<?> answer = trial.reading().execute(connection, sql, number);
      double millis = (System.nanoTime() - start) / 1e6;
      return new Lap(millis, trial.reading() == Reading.WRITE ? digestOfOutput() : answer);
    } finally {
      alarm.cancel();
    }
  }

  /** Ends the race if a statement hangs. */
  private static TimerTask alarm(Trial trial) {
    TimerTask alarm =
        new TimerTask() {
          @Override
          public void run() {
            System.out.println(
                trial.name() + " gave no answer in " + PATIENCE_MINUTES + " minutes");
            Runtime.getRuntime().halt(1);
          }
        };
    WATCHDOG.schedule(alarm, TimeUnit.MINUTES.toMillis(PATIENCE_MINUTES));
    return alarm;
  }

  private List<?> digestOfOutput() throws SQLException {
    try (Connection reader = DuckDb.connect()) {
      String sql =
          "SELECT count(*), sum(hash(t)) FROM read_parquet('%s') t"
              .formatted(DuckDb.escape(output));
      return Reading.ROWS.execute(reader, sql, 0);
    }
  }

  @Override
  public void close() throws IOException, SQLException {
    connection.close();
    Files.deleteIfExists(output);
    Files.delete(output.getParent());
  }
}
