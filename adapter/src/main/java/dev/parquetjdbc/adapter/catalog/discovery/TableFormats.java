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
  private static final String ICEBERG = "an Iceberg table";
  private static final String ICEBERG_FOLDER = "metadata";
  private static final String COMMIT_PREFIX = "_committed_";
  private static final Map<String, String> MARKERS =
      Map.of(
          "_delta_log", "a Delta table",
          ".hoodie", "a Hudi table",
          "_spark_metadata", "Spark streaming output with commit records (_spark_metadata)");

  private TableFormats() {}

  /** Why the folder cannot be read as plain files, or null if it can. */
  static @Nullable FaultException refusal(Folder folder) {
    for (String name : folder.hiddenNames()) {
      String format =
          name.startsWith(COMMIT_PREFIX)
              ? "Spark output with commit records (_committed_*)"
              : MARKERS.get(name);
      if (format != null) {
        return refusal(folder.path(), format);
      }
    }
    for (Folder.Entry entry : folder.entries()) {
      if (entry.name().equals(ICEBERG_FOLDER) && isIcebergMetadata(entry.path())) {
        return refusal(folder.path(), ICEBERG);
      }
    }
    return null;
  }

  /** Why something inside another folder cannot be read, or null. The path has no links. */
  static @Nullable FaultException refusalAbove(Path realPath, boolean isFile) {
    Path parent = realPath.getParent();
    // Commit records lie beside the files that they list, under names that cannot be guessed.
    if (isFile && parent != null && Files.isReadable(parent)) {
      Folder folder = Folder.at(parent);
      FaultException refusal = folder == null ? null : refusal(folder);
      if (refusal != null) {
        return refusal;
      }
    }
    for (Path above = parent; above != null; above = above.getParent()) {
      for (Map.Entry<String, String> marker : MARKERS.entrySet()) {
        if (Files.isDirectory(above.resolve(marker.getKey()))) {
          return refusal(above, marker.getValue());
        }
      }
      if (isIcebergMetadata(above.resolve(ICEBERG_FOLDER))) {
        return refusal(above, ICEBERG);
      }
    }
    return null;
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
