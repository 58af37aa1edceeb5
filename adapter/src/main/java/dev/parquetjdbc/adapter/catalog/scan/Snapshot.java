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

  /** With fewer files, looking at them all costs too little to be worth avoiding. */
  private static final int MIN_FILES_TO_PRESUME = 256;

  final List<DataFile> files;
  final List<FileState> states;
  final Layout layout;
  final long rowCount;

  private volatile boolean mayBePresumed;
  private final Map<Integer, ColumnEstimate> estimates = new ConcurrentHashMap<>();
  private final long retainedBytes;

  Snapshot(List<DataFile> files, List<FileState> states, Layout layout) {
    this.files = files;
    this.states = states;
    this.layout = layout;
    long rows = 0;
    long bytes = (long) BYTES_PER_COLUMN * layout.fields().size();
    int used = 0;
    for (int file = 0; file < files.size(); file++) {
      if (states.get(file) instanceof FileVersion version) {
        bytes += BYTES_PER_FILE + version.footer().retainedBytes();
        if (layout.shape(file) != null) {
          rows += version.footer().rowCount();
          used++;
        }
      }
    }
    rowCount = rows;
    retainedBytes = bytes;
    mayBePresumed = used == files.size() && used >= MIN_FILES_TO_PRESUME && layout.isPartitioned();
  }

  /** The same files as they are now; this snapshot if none has changed. */
  Snapshot refreshed(Footers footers, ReadOptions options) {
    List<FileState> now = footers.read(files, states);
    if (now.equals(states)) {
      return this;
    }
    boolean sameColumns =
        IntStream.range(0, now.size()).allMatch(file -> layout.stillFits(file, now.get(file)));
    if (!sameColumns) {
      disprove();
    }
    return new Snapshot(files, now, sameColumns ? layout : new Layout(files, now, options));
  }

  /** Whether its files may go unchecked until a scan has pruned them by their partitions. */
  boolean mayBePresumed() {
    return mayBePresumed;
  }

  /** Notes that a file no longer has the columns it had. */
  void disprove() {
    mayBePresumed = false;
  }

  long retainedBytes() {
    return retainedBytes;
  }

  ColumnEstimate estimate(int column) {
    return estimates.computeIfAbsent(column, index -> ColumnEstimate.of(this, index));
  }
}
