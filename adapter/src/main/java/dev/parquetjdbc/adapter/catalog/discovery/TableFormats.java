package dev.parquetjdbc.adapter.catalog.discovery;

import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.nio.file.Files;
import java.nio.file.Path;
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
  static @Nullable FaultException refusal(Folder folder) {
    for (String name : folder.markers()) {
      if (name.startsWith(COMMIT_PREFIX)) {
        return refusal(folder.path(), "Spark output with commit records (_committed_*)");
      }
    }
    return folder.markers().isEmpty() ? null : probe(folder.path());
  }

  /** Like {@link #refusal(Folder)}, as far as that can be told without listing the folder. */
  static @Nullable FaultException probe(Path folder) {
    for (Map.Entry<String, String> marker : MARKERS.entrySet()) {
      if (Files.exists(folder.resolve(marker.getKey()))) {
        return refusal(folder, marker.getValue());
      }
    }
    return isIcebergMetadata(folder.resolve(ICEBERG_FOLDER))
        ? refusal(folder, "an Iceberg table")
        : null;
  }

  private static boolean isIcebergMetadata(Path path) {
    Folder folder = Files.isDirectory(path) && Files.isReadable(path) ? Folder.at(path) : null;
    return folder != null
        && folder.entries().stream()
            .map(Folder.Entry::name)
            .anyMatch(name -> name.contains(".metadata.json") || name.equals("version-hint.text"));
  }

  private static FaultException refusal(Path folder, String format) {
    return Fault.UNSUPPORTED.error(
        "%s is %s, which this driver does not read: as plain Parquet files it would return deleted or uncommitted rows",
        folder, format);
  }
}
