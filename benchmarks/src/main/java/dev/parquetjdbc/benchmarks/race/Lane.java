package dev.parquetjdbc.benchmarks.race;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;

/** One contestant's connection, and the file that its statements may write. */
final class Lane implements AutoCloseable {
  private static final long PATIENCE_MINUTES = 10;
  private static final Timer WATCHDOG = new Timer(true);

  private final Connection connection;
  private final Path output;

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
      Lap lap = Lap.of(() -> trial.reading().execute(connection, sql, number));
      return trial.reading() == Reading.WRITE
          ? lap.answering(Answers.digestOfFile("read_parquet", output))
          : lap;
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

  @Override
  public void close() throws IOException, SQLException {
    connection.close();
    Files.deleteIfExists(output);
    Files.delete(output.getParent());
  }
}
