package dev.parquetjdbc.lake.iceberg;

import com.google.common.primitives.Longs;
import dev.parquetjdbc.adapter.catalog.format.AsOf;
import dev.parquetjdbc.adapter.storage.Location;
import dev.parquetjdbc.vectors.Fault;
import java.time.Instant;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot and the schema to read it with: the current one for a branch, and otherwise the one it
 * was written with.
 *
 * @param snapshot null if nothing has been written yet
 */
record TableVersion(@Nullable Snapshot snapshot, Schema schema) {
  static TableVersion of(TableMetadata table, AsOf version, Location folder) {
    if (version instanceof AsOf.Version named) {
      return named(table, named.name(), folder);
    }
    return version instanceof AsOf.Time time
        ? at(table, time.instant(), folder)
        : new TableVersion(table.currentSnapshot(), table.schema());
  }

  private static TableVersion named(TableMetadata table, String name, Location folder) {
    SnapshotRef reference = table.ref(name);
    if (reference == null ? name.equals(SnapshotRef.MAIN_BRANCH) : reference.isBranch()) {
      return new TableVersion(
          reference == null ? null : table.snapshot(reference.snapshotId()), table.schema());
    }
    Long id = reference == null ? Longs.tryParse(name) : Long.valueOf(reference.snapshotId());
    Snapshot snapshot = id == null ? null : table.snapshot(id);
    if (snapshot == null) {
      throw Fault.INVALID_ARGUMENT.error(
          "The Iceberg table %s has no snapshot, branch or tag '%s'", folder, name);
    }
    return asWritten(table, snapshot);
  }

  private static TableVersion at(TableMetadata table, Instant time, Location folder) {
    Snapshot snapshot = null;
    for (HistoryEntry entry : table.snapshotLog()) {
      if (!Instant.ofEpochMilli(entry.timestampMillis()).isAfter(time)) {
        snapshot = table.snapshot(entry.snapshotId());
      }
    }
    if (snapshot == null) {
      throw Fault.INVALID_ARGUMENT.error(
          "The Iceberg table %s has no snapshot as old as %s", folder, time);
    }
    return asWritten(table, snapshot);
  }

  private static TableVersion asWritten(TableMetadata table, Snapshot snapshot) {
    Schema schema =
        snapshot.schemaId() == null ? null : table.schemasById().get(snapshot.schemaId());
    return new TableVersion(snapshot, schema == null ? table.schema() : schema);
  }
}
