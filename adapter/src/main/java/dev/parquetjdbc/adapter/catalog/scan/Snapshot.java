package dev.parquetjdbc.adapter.catalog.scan;

import dev.parquetjdbc.adapter.catalog.discovery.DataFile;
import dev.parquetjdbc.adapter.catalog.footer.FileState;
import dev.parquetjdbc.adapter.catalog.footer.FileVersion;
import dev.parquetjdbc.adapter.catalog.footer.Footers;
import dev.parquetjdbc.adapter.catalog.schema.Layout;
import dev.parquetjdbc.adapter.settings.ReadOptions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A table's files, their footers and its columns, as they were at one time. */
final class Snapshot {
  private static final int BYTES_PER_FILE = 64;
  private static final int BYTES_PER_COLUMN = 400;

  final List<DataFile> files;
  final List<FileState> states;
  final Layout layout;
  final long rowCount;

  private final Map<Integer, ColumnEstimate> estimates = new ConcurrentHashMap<>();
  private final long retainedBytes;

  Snapshot(List<DataFile> files, List<FileState> states, Layout layout) {
    this.files = files;
    this.states = states;
    this.layout = layout;
    long rows = 0;
    long bytes = (long) BYTES_PER_COLUMN * layout.fields().size();
    for (int file = 0; file < files.size(); file++) {
      if (states.get(file) instanceof FileVersion version) {
        bytes += BYTES_PER_FILE + version.footer().retainedBytes();
        if (layout.shape(file) != null) {
          rows += version.footer().rowCount();
        }
      }
    }
    rowCount = rows;
    retainedBytes = bytes;
  }

  private Snapshot(Snapshot sample, long rowCount) {
    this.files = sample.files;
    this.states = sample.states;
    this.layout = sample.layout;
    this.retainedBytes = sample.retainedBytes;
    this.rowCount = rowCount;
  }

  /** These files as a sample of a table, for estimates. */
  Snapshot standingFor(long tableRows) {
    return new Snapshot(this, tableRows);
  }

  /** The same files as they are now; this snapshot if none has changed. */
  Snapshot refreshed(Footers footers, ReadOptions options) {
    List<FileState> now = footers.read(files, states);
    if (now.equals(states)) {
      return this;
    }
    boolean sameColumns =
        IntStream.range(0, now.size()).allMatch(file -> layout.stillFits(file, now.get(file)));
    return new Snapshot(files, now, sameColumns ? layout : new Layout(files, now, options));
  }

  long retainedBytes() {
    return retainedBytes;
  }

  ColumnEstimate estimate(int column) {
    return estimates.computeIfAbsent(column, index -> ColumnEstimate.of(this, index));
  }
}
