package dev.parquetjdbc.adapter.catalog.scan;

import dev.parquetjdbc.adapter.catalog.footer.FileVersion;
import dev.parquetjdbc.adapter.catalog.schema.Column;
import dev.parquetjdbc.adapter.catalog.schema.Constant;
import dev.parquetjdbc.engine.table.Split;
import dev.parquetjdbc.parquet.Footer;
import dev.parquetjdbc.parquet.RowRange;
import dev.parquetjdbc.vectors.scan.Match;
import dev.parquetjdbc.vectors.scan.Predicate;
import dev.parquetjdbc.vectors.scan.ScanContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One scan of one file. Any thread may use it once its splits are made. */
final class FileScan {
  final Scan scan;
  final FileVersion version;
  final Scan.Storage storage;
  final ScanContext context;

  /** For each column, its value if that is the same throughout the file. */
  final @Nullable Constant[] constants;

  final Tally tally;
  final @Nullable FileDeletions deletions;

  FileScan(
      Scan scan,
      int file,
      FileVersion version,
      @Nullable FileDeletions deletions,
      ScanContext context) {
    this.deletions = deletions;
    this.scan = scan;
    this.version = version;
    this.storage = scan.storage(file);
    this.context = context;
    this.tally = new Tally(context.counters());
    this.constants = new Constant[scan.columnCount()];
    for (int column = 0; column < constants.length; column++) {
      Constant fromPath = scan.fromPath(file, column);
      boolean isMissing =
          storage.slots()[column] == Scan.Storage.NOT_STORED
              && !(scan.column(column) instanceof Column.Hidden);
      constants[column] = fromPath == null && isMissing ? scan.nullOf(column) : fromPath;
    }
  }

  /** The file's row groups that have rows, whole. */
  List<FileSplit> rowGroups() {
    Footer footer = version.footer();
    List<FileSplit> groups = new ArrayList<>(footer.rowGroupCount());
    long rowsBefore = 0;
    for (int group = 0; group < footer.rowGroupCount(); group++) {
      long rowCount = footer.rowCount(group);
      if (rowCount > 0) {
        groups.add(new FileSplit(this, new RowRange(group, 0, rowCount), rowsBefore));
      }
      rowsBefore += rowCount;
    }
    return groups;
  }

  void addSplits(Predicate predicate, List<Split> splits) {
    for (FileSplit group : rowGroups()) {
      if (predicate.match(group::summary) == Match.NONE) {
        group.skipped();
      } else {
        splits.add(group);
      }
    }
  }
}
