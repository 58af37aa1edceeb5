package dev.parquetjdbc.benchmarks.race;

import dev.parquetjdbc.benchmarks.data.Datasets;
import dev.parquetjdbc.benchmarks.data.Layout;
import dev.parquetjdbc.benchmarks.data.ManyFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Times getTables and getColumns. A fresh run includes connecting, which is when DuckDB is given
 * its views; a repeated run is the call alone.
 */
public final class MetadataRace {
  private static final int FEW = 2_000;
  private static final int MANY = 20_000;

  /** The most that ten times the files may multiply the time by: linear, with room for noise. */
  private static final double MAX_GROWTH = 20;

  private static final List<Call> LISTINGS = List.of(Call.TABLES, Call.COLUMNS);

  private final Contestant subject;
  private final int runs;
  private final List<Outcome.Result> results = new ArrayList<>();

  private enum Call {
    TABLES("TABLE_NAME", "%"),
    COLUMNS("COLUMN_NAME", "%"),
    /** The columns of one table among many. */
    ONE("COLUMN_NAME", "table_7");

    private final String label;
    private final String tables;

    Call(String label, String tables) {
      this.label = label;
      this.tables = tables;
    }

    /** The names that the call lists, sorted. */
    List<String> on(Connection connection) throws SQLException {
      DatabaseMetaData metadata = connection.getMetaData();
      String[] types = {"TABLE", "VIEW"};
      try (ResultSet listing =
          this == TABLES
              ? metadata.getTables(connection.getCatalog(), "main", tables, types)
              : metadata.getColumns(connection.getCatalog(), "main", tables, "%")) {
        List<String> names = new ArrayList<>();
        while (listing.next()) {
          names.add(listing.getString(label));
        }
        return names.stream().sorted().toList();
      }
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }

    List<String> onNewConnection(Contestant contestant, Path data)
        throws IOException, SQLException {
      try (Connection connection = contestant.open(data)) {
        return on(connection);
      }
    }
  }

  public MetadataRace(Contestant subject, int runs) {
    this.subject = subject;
    this.runs = runs;
  }

  /** Growth that is faster than linear counts as a wrong answer. */
  public Outcome run() throws IOException, SQLException {
    Outcome.printHeading();
    time("tpch", Datasets.folder("tpch", 0.01, Layout.DUCKDB), LISTINGS);
    time("tables-" + FEW, ManyFiles.TABLES.folder(FEW), List.of(Call.ONE));
    int superlinear = 0;
    for (ManyFiles shape : ManyFiles.values()) {
      time(shape + "-" + FEW, shape.folder(FEW), LISTINGS);
      for (Call call : LISTINGS) {
        superlinear += growth(shape, call) > MAX_GROWTH ? 1 : 0;
      }
    }
    return new Outcome("metadata", results, superlinear);
  }

  /** Our fresh time on many files over that on few. */
  private double growth(ManyFiles shape, Call call) throws IOException, SQLException {
    Path few = shape.folder(FEW);
    Path many = shape.folder(MANY);
    List<Path> files = new ArrayList<>(Datasets.files(few));
    files.addAll(Datasets.files(many));
    Outcome.Times times =
        Duel.warm(runs, files)
            .medians(
                run -> Lap.of(() -> call.onNewConnection(subject, many)).answering(List.of()),
                run -> Lap.of(() -> call.onNewConnection(subject, few)).answering(List.of()));
    System.out.printf(
        "%-20s %s   (ours on %d, ours on %d, growth)%n", shape + " " + call, times, MANY, FEW);
    return times.ratio();
  }

  private void time(String name, Path data, List<Call> calls) throws IOException, SQLException {
    try (Connection ours = subject.open(data);
        Connection peer = Contestant.DUCKDB.open(data)) {
      for (Call call : calls) {
        Outcome.Times fresh =
            Duel.warm(runs, Datasets.files(data))
                .medians(
                    run -> Lap.of(() -> call.onNewConnection(subject, data)),
                    run -> Lap.of(() -> call.onNewConnection(Contestant.DUCKDB, data)));
        Outcome.Times repeat =
            Duel.warm(runs, List.of())
                .medians(run -> Lap.of(() -> call.on(ours)), run -> Lap.of(() -> call.on(peer)));
        results.add(new Outcome.Result(name + " " + call, fresh, repeat, 0));
        System.out.println(results.get(results.size() - 1));
      }
    }
  }
}
