package dev.parquetjdbc.adapter.catalog.scan;

import dev.parquetjdbc.adapter.catalog.cache.SharedCache;
import dev.parquetjdbc.adapter.catalog.footer.FileVersion;
import dev.parquetjdbc.adapter.catalog.format.DeclaredField;
import dev.parquetjdbc.adapter.catalog.format.Deletion;
import dev.parquetjdbc.adapter.catalog.format.TableFile;
import dev.parquetjdbc.engine.hash.KeyTable;
import dev.parquetjdbc.engine.hash.RowHasher;
import dev.parquetjdbc.engine.table.ColumnPath;
import dev.parquetjdbc.parquet.RowRange;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.memory.Reservation;
import dev.parquetjdbc.vectors.scan.ScanContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The keys in some files of equality deletes, each with the latest sequence that deletes it, so
 * that a row is looked up once however many files there are. Immutable once it is made.
 */
final class DeletedKeys {
  private final KeyTable table;
  private long[] sequences = new long[0];

  private record Key(Object scope, Deletion.KeyFiles files, List<FileVersion> versions)
      implements SharedCache.Key<DeletedKeys> {}

  private DeletedKeys(List<DeclaredField> columns) {
    table = new KeyTable(KeyColumns.leaves(columns).stream().map(ColumnPath::type).toList());
  }

  static DeletedKeys of(
      LogReader log, Deletion.KeyFiles keyFiles, Reservation memory, ScanContext context) {
    List<TableFile> files =
        keyFiles.files().stream()
            .map(file -> new TableFile(file.path(), Map.of(), List.of()))
            .toList();
    List<FileVersion> versions = log.versions(files);
    Key key = new Key(log.folder().scope(), keyFiles, versions);
    DeletedKeys keys = SharedCache.INSTANCE.get(key);
    if (keys == null) {
      keys = new DeletedKeys(keyFiles.columns());
      for (int i = 0; i < files.size(); i++) {
        keys.add(
            new KeyColumns(log, keyFiles.columns(), files.get(i), versions.get(i), context),
            keyFiles.files().get(i).sequence(),
            memory);
      }
      if (versions.stream().allMatch(version -> version.stamp().settled())) {
        SharedCache.INSTANCE.put(key, keys, keys.retainedBytes());
      }
    }
    memory.resize(keys.retainedBytes());
    return keys;
  }

  private void add(KeyColumns file, long sequence, Reservation memory) {
    RowHasher hasher = new RowHasher();
    int[] ids = new int[Batch.DEFAULT_ROWS];
    file.visitAll(
        (keys, position) -> {
          // The arrays double when they are full.
          memory.resize(2 * retainedBytes());
          int known = table.size();
          table.add(keys, hasher.hash(keys), ids);
          if (table.size() > sequences.length) {
            sequences = Arrays.copyOf(sequences, Math.max(table.size(), 2 * sequences.length));
          }
          for (int row = 0; row < keys.rowCount(); row++) {
            int id = ids[row];
            sequences[id] = id >= known ? sequence : Math.max(sequences[id], sequence);
          }
        });
  }

  private long retainedBytes() {
    return table.retainedBytes() + (long) Long.BYTES * sequences.length;
  }

  /** Sets the bits of those rows whose key was deleted after {@code sequence}. */
  void mark(KeyColumns file, RowRange range, long sequence, RowBits deleted) {
    RowHasher hasher = new RowHasher();
    Scratch scratch = new Scratch();
    int[] rows = new int[Batch.DEFAULT_ROWS];
    int[] ids = new int[Batch.DEFAULT_ROWS];
    file.visit(
        range,
        (keys, position) -> {
          scratch.reset();
          int found = table.find(keys, hasher.hash(keys), rows, ids, scratch);
          for (int i = 0; i < found; i++) {
            if (sequences[ids[i]] > sequence) {
              deleted.set(position + rows[i]);
            }
          }
        });
  }
}
