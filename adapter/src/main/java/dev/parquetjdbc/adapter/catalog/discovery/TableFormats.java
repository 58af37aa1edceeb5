package dev.parquetjdbc.adapter.catalog.discovery;

import dev.parquetjdbc.adapter.storage.Location;
import dev.parquetjdbc.adapter.storage.Storage;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Recognises folders in which a log says which files count. Reading all their files would return
 * deleted and uncommitted rows.
 */
final class TableFormats {
  private static final String ICEBERG_FOLDER = "metadata";
  private static final String COMMIT_PREFIX = "_committed_";
  private static final Map<String, String> MARKERS =
      Map.of(
          "_delta_log", "a Delta table",
          ".hoodie", "a Hudi table",
          "_spark_metadata", "Spark streaming output with commit records (_spark_metadata)");

  private TableFormats() {}

  /** Whether a folder with an entry of this name may be in one of the formats. */
  static boolean isMarker(String name) {
    return MARKERS.containsKey(name)
        || name.startsWith(COMMIT_PREFIX)
        || name.equals(ICEBERG_FOLDER);
  }

  /** Why the folder cannot be read as plain files, or null if it can. */
  static @Nullable FaultException refusal(Folder folder, Storage storage) {
    for (String name : folder.markers()) {
      if (name.startsWith(COMMIT_PREFIX)) {
        return refusal(folder.location(), "Spark output with commit records (_committed_*)");
      }
    }
    return folder.markers().isEmpty() ? null : probe(folder.location(), storage);
  }

  /**
   * Like {@link #refusal(Folder, Storage)}, as far as that can be told without listing the folder.
   */
  static @Nullable FaultException probe(Location folder, Storage storage) {
    for (Map.Entry<String, String> marker : MARKERS.entrySet()) {
      if (storage.exists(folder.child(marker.getKey()))) {
        return refusal(folder, marker.getValue());
      }
    }
    return isIcebergMetadata(folder.child(ICEBERG_FOLDER), storage)
        ? refusal(folder, "an Iceberg table")
        : null;
  }

  private static boolean isIcebergMetadata(Location path, Storage storage) {
    Folder folder =
        storage.exists(path) && storage.isReadable(path) ? Folder.at(path, storage) : null;
    return folder != null
        && folder.entries().stream()
            .map(Folder.Entry::name)
            .anyMatch(name -> name.contains(".metadata.json") || name.equals("version-hint.text"));
  }

  private static FaultException refusal(Location folder, String format) {
    return Fault.UNSUPPORTED.error(
        "%s is %s, which this driver does not read: as plain Parquet files it would return deleted or uncommitted rows",
        folder, format);
  }
}
