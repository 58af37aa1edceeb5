package dev.parquetjdbc.benchmarks.race;

import dev.parquetjdbc.benchmarks.data.Datasets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Times a suite on the driver and on DuckDB in turn, and compares every answer. */
public final class Race {
  private static final int WARM_UPS = 2;

  // The two phases number their runs apart, so that a query with $RUN never repeats its text.
  private static final int FIRST_FRESH_RUN = 1;
  private static final int FIRST_REPEAT_RUN = 21;

  private final Contestant subject;
  private final Path data;
  private final List<Path> files;
  private final int runs;

  public Race(Contestant subject, Path data, int runs) throws IOException {
    this.subject = subject;
    this.data = data;
    this.files = Datasets.files(data);
    this.runs = runs;
  }

  /** Prints a line for each query as it finishes. */
  public Outcome run(Suite suite) throws IOException, SQLException {
    List<Outcome.Result> results = new ArrayList<>();
    System.out.printf(
        "%-20s %28s   %28s%n", "", "fresh: ms, DuckDB, ratio", "repeat: ms, DuckDB, ratio");
    try (Lane ours = new Lane(subject, data);
        Lane peer = new Lane(Contestant.DUCKDB, data)) {
      for (Trial listed : suite.trials()) {
        try {
          Outcome.Result result = time(listed.withOneRightOrder(peer.connection()), ours, peer);
          System.out.println(result);
          results.add(result);
        } catch (SQLException | RuntimeException e) {
          System.out.printf("%-20s WRONG %.400s%n", listed.name(), e.toString().replace('\n', ' '));
        }
      }
    }
    return new Outcome(suite.name(), results, suite.trials().size() - results.size());
  }

  private Outcome.Result time(Trial trial, Lane ours, Lane peer) throws IOException, SQLException {
    Outcome.Times fresh = medians(trial, ours, peer, true);
    Outcome.Times repeat = medians(trial, ours, peer, false);
    double size =
        trial.reading() == Reading.WRITE ? (double) ours.bytesWritten() / peer.bytesWritten() : 0;
    return new Outcome.Result(trial.name(), fresh, repeat, size);
  }

  private Outcome.Times medians(Trial trial, Lane ours, Lane peer, boolean fresh)
      throws IOException, SQLException {
    int warmUps = runs == 1 ? 0 : WARM_UPS;
    double[] ourTimes = new double[runs];
    double[] peerTimes = new double[runs];
    for (int run = 0; run < warmUps + runs; run++) {
      if (fresh) {
        markFilesChanged();
      }
      int number = run + (fresh ? FIRST_FRESH_RUN : FIRST_REPEAT_RUN);
      boolean oursFirst = number % 2 == 0;
      Lane.Lap first = (oursFirst ? ours : peer).run(trial, number);
      Lane.Lap second = (oursFirst ? peer : ours).run(trial, number);
      Lane.Lap ourLap = oursFirst ? first : second;
      Lane.Lap peerLap = oursFirst ? second : first;
      Optional<String> difference = Answers.difference(peerLap.answer(), ourLap.answer());
      if (difference.isPresent()) {
        throw new SQLException(difference.get());
      }
      if (run >= warmUps) {
        ourTimes[run - warmUps] = ourLap.millis();
        peerTimes[run - warmUps] = peerLap.millis();
      }
    }
    return Outcome.Times.medians(ourTimes, peerTimes);
  }

  /** Gives every file another modification time, so that nothing cached about it is valid. */
  private void markFilesChanged() throws IOException {
    FileTime aDayAgo = FileTime.from(Instant.now().minus(Duration.ofDays(1)));
    for (Path file : files) {
      Files.setLastModifiedTime(file, aDayAgo);
    }
  }
}
