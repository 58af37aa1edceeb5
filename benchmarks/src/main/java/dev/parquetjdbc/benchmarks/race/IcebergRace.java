package dev.parquetjdbc.benchmarks.race;

import dev.parquetjdbc.benchmarks.data.Datasets;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.arrow.vector.FieldVector;
import org.apache.iceberg.BaseCombinedScanTask;
import org.apache.iceberg.CombinedScanTask;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.arrow.vectorized.ArrowReader;
import org.apache.iceberg.arrow.vectorized.ColumnarBatch;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;

/** Times the Arrow export of an Iceberg table against Iceberg's own vectorised reader. */
public final class IcebergRace {
  private static final Pattern PROJECTION = Pattern.compile("SELECT (.+) FROM (\\w+)");

  private IcebergRace() {}

  /** Each of the suite's queries must be a list of columns from a table. */
  public static Outcome race(Contestant subject, Path data, Suite suite, int runs)
      throws IOException, SQLException {
    System.out.printf(
        "%-20s %28s   %28s%n", "", "fresh: ms, Iceberg, ratio", "repeat: ms, Iceberg, ratio");
    List<Path> files = Datasets.files(data);
    try (Lane lane = new Lane(subject, data)) {
      return suite.time(
          trial -> {
            Duel.Runner ours = run -> lane.run(trial, run);
            Duel.Runner peer = run -> Lap.of(() -> read(scan(data, trial.sql())));
            return new Outcome.Result(
                trial.name(),
                Duel.warm(runs, files).medians(ours, peer),
                Duel.warm(runs, List.of()).medians(ours, peer),
                0);
          });
    }
  }

  private static TableScan scan(Path data, String sql) {
    Matcher query = PROJECTION.matcher(sql);
    if (!query.matches()) {
      throw new IllegalArgumentException("Iceberg's reader can only select columns: " + sql);
    }
    TableScan scan = new HadoopTables().load(data.resolve(query.group(2)).toString()).newScan();
    return query.group(1).equals("*") ? scan : scan.select(query.group(1).split(", ", -1));
  }

  private static List<?> read(TableScan scan) throws IOException {
    ArrowDigest digest = new ArrowDigest();
    try (ArrowReader reader = new ArrowReader(scan, ArrowDigest.BATCH_SIZE, true)) {
      reader
          .open(CloseableIterable.withNoopClose(inFileOrder(scan)))
          .forEachRemaining(batch -> add(batch, digest));
    }
    return digest.answer();
  }

  private static CombinedScanTask inFileOrder(TableScan scan) throws IOException {
    List<FileScanTask> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> planned = scan.planFiles()) {
      planned.forEach(files::add);
    }
    files.sort(Comparator.comparing(task -> task.file().location()));
    return new BaseCombinedScanTask(files);
  }

  /** A dictionary-encoded column is decoded into a new vector, which is the caller's to close. */
  private static void add(ColumnarBatch batch, ArrowDigest digest) {
    List<FieldVector> vectors = batch.createVectorSchemaRootFromVectors().getFieldVectors();
    digest.add(vectors, batch.numRows());
    for (int i = 0; i < vectors.size(); i++) {
      if (vectors.get(i) != batch.column(i).getFieldVector()) {
        vectors.get(i).close();
      }
    }
  }
}
