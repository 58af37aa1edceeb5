package dev.parquetjdbc.benchmarks.race;

import dev.parquetjdbc.benchmarks.data.Datasets;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Times a suite on the driver and on DuckDB in turn, and compares every answer. */
public final class Race {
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

  public Outcome run(Suite suite) throws IOException, SQLException {
    Outcome.printHeading();
    try (Lane ours = new Lane(subject, data);
        Lane peer = new Lane(Contestant.DUCKDB, data)) {
      return suite.time(listed -> time(listed.withOneRightOrder(peer.connection()), ours, peer));
    }
  }

  private Outcome.Result time(Trial trial, Lane ours, Lane peer) throws IOException, SQLException {
    Outcome.Times fresh =
        Duel.warm(runs, files)
            .medians(
                run -> ours.run(trial, FIRST_FRESH_RUN + run),
                run -> peer.run(trial, FIRST_FRESH_RUN + run));
    Outcome.Times repeat =
        Duel.warm(runs, List.of())
            .medians(
                run -> ours.run(trial, FIRST_REPEAT_RUN + run),
                run -> peer.run(trial, FIRST_REPEAT_RUN + run));
    double size =
        trial.reading() == Reading.WRITE ? (double) ours.bytesWritten() / peer.bytesWritten() : 0;
    return new Outcome.Result(trial.name(), fresh, repeat, size);
  }
}
