package dev.parquetjdbc.adapter.catalog.scan;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.adapter.catalog.Table;
import dev.parquetjdbc.adapter.catalog.cache.SharedCache;
import dev.parquetjdbc.adapter.catalog.discovery.DataFile;
import dev.parquetjdbc.adapter.catalog.footer.FileState;
import dev.parquetjdbc.adapter.catalog.footer.FileVersion;
import dev.parquetjdbc.adapter.catalog.footer.Footers;
import dev.parquetjdbc.adapter.catalog.schema.Column;
import dev.parquetjdbc.adapter.catalog.schema.FileShape;
import dev.parquetjdbc.adapter.catalog.schema.Layout;
import dev.parquetjdbc.adapter.settings.ReadOptions;
import dev.parquetjdbc.engine.table.ColumnPath;
import dev.parquetjdbc.engine.table.Split;
import dev.parquetjdbc.parquet.FieldPath;
import dev.parquetjdbc.parquet.schema.Node;
import dev.parquetjdbc.vectors.Field;
import dev.parquetjdbc.vectors.scan.ColumnSummary;
import dev.parquetjdbc.vectors.scan.Predicate;
import dev.parquetjdbc.vectors.scan.ScanContext;
import dev.parquetjdbc.vectors.scan.ScanCounters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parquet files as a table, for one statement. */
public final class FileTable implements Table {
  private final Snapshot snapshot;
  private final Footers footers;
  private final boolean presumed;

  /** Of a presumed table: the files checked so far, so that all its scans read the same version. */
  private final Map<Integer, FileVersion> confirmed = new HashMap<>();

  private record Key(Object table, ReadOptions options) implements SharedCache.Key<Snapshot> {}

  private FileTable(Snapshot snapshot, Footers footers, boolean presumed) {
    this.snapshot = snapshot;
    this.footers = footers;
    this.presumed = presumed;
  }

  /**
   * The table of some files, of which there is at least one.
   *
   * @param identity equal for all statements that mean this table
   * @param mayPresume see {@link Table#isPresumed}
   */
  public static FileTable of(
      Object identity,
      List<DataFile> files,
      Footers footers,
      ReadOptions options,
      boolean mayPresume) {
    Key key = new Key(identity, options);
    Snapshot cached = SharedCache.INSTANCE.get(key);
    Snapshot snapshot;
    if (cached == null || !cached.files.equals(files)) {
      List<FileState> states = footers.read(files);
      snapshot = new Snapshot(files, states, new Layout(files, states, options));
    } else if (mayPresume && cached.mayBePresumed()) {
      return new FileTable(cached, footers, true);
    } else {
      snapshot = cached.refreshed(footers, options);
    }
    if (snapshot != cached) {
      SharedCache.INSTANCE.put(key, snapshot, snapshot.retainedBytes());
    }
    return new FileTable(snapshot, footers, false);
  }

  @Override
  public List<Field> columns() {
    return snapshot.layout.fields();
  }

  @Override
  public int hiddenColumnCount() {
    return snapshot.layout.hiddenCount();
  }

  @Override
  public double estimatedRows() {
    return (double) snapshot.rowCount;
  }

  @Override
  public ColumnSummary estimatedSummary(int column) {
    return snapshot.estimate(column).summary();
  }

  @Override
  public double estimatedDistinctValues(int column) {
    return snapshot.estimate(column).distinctValues();
  }

  @Override
  public List<String> warnings() {
    return snapshot.layout.warnings();
  }

  @Override
  public boolean isPresumed() {
    return presumed;
  }

  /** How the files store a column: each different way, in the order of the files. */
  public List<Node> storage(int column) {
    Column.Stored stored = Scan.storedPart(snapshot.layout.column(column));
    List<Node> nodes = new ArrayList<>();
    for (FileShape shape : snapshot.layout.shapes()) {
      FieldPath path = stored == null ? null : shape.locate(stored.path());
      if (path != null) {
        nodes.add(shape.node(path));
      }
    }
    return nodes;
  }

  public boolean isPartition(int column) {
    return snapshot.layout.column(column) instanceof Column.Partition;
  }

  @Override
  public List<Split> splits(List<ColumnPath> columns, Predicate predicate, ScanContext context) {
    Scan scan = new Scan(snapshot, columns);
    List<Integer> wanted = new ArrayList<>();
    long groupsSkipped = 0;
    int filesSkipped = 0;
    for (int file = 0; file < snapshot.files.size(); file++) {
      if (snapshot.layout.shape(file) != null) {
        if (scan.mayMatch(file, predicate)) {
          wanted.add(file);
        } else {
          filesSkipped++;
          groupsSkipped += ((FileVersion) snapshot.states.get(file)).footer().rowGroupCount();
        }
      }
    }
    context.counters().add(ScanCounters.Counter.FILES_SKIPPED, filesSkipped);
    context.counters().add(ScanCounters.Counter.ROW_GROUPS_SKIPPED, groupsSkipped);
    List<FileVersion> versions = presumed ? confirm(wanted) : versions(wanted);
    List<Split> splits = new ArrayList<>();
    for (int i = 0; i < wanted.size(); i++) {
      context.cancellation().check();
      new FileScan(scan, wanted.get(i), versions.get(i), context).addSplits(predicate, splits);
    }
    return splits;
  }

  private List<FileVersion> versions(List<Integer> files) {
    return files.stream().map(file -> (FileVersion) snapshot.states.get(file)).toList();
  }

  private synchronized List<FileVersion> confirm(List<Integer> files) {
    List<Integer> unchecked = files.stream().filter(file -> !confirmed.containsKey(file)).toList();
    List<FileState> states =
        footers.read(unchecked.stream().map(snapshot.files::get).toList(), versions(unchecked));
    for (int i = 0; i < unchecked.size(); i++) {
      int file = unchecked.get(i);
      FileState state = states.get(i);
      if (state != snapshot.states.get(file) && !snapshot.layout.stillFits(file, state)) {
        snapshot.disprove();
        throw Footers.changed(snapshot.files.get(file).path());
      }
      confirmed.put(file, (FileVersion) state);
    }
    return files.stream().map(file -> requireNonNull(confirmed.get(file))).toList();
  }
}
