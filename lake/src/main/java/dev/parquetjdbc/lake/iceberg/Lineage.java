package dev.parquetjdbc.lake.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import dev.parquetjdbc.adapter.catalog.format.TableFolder;
import dev.parquetjdbc.adapter.storage.Location;
import java.util.HashSet;
import java.util.Set;

/**
 * What a metadata file says of those before it.
 *
 * @param previous the names in its log, which keeps only the latest
 * @param logStart the time of the oldest of those, or else its own
 */
record Lineage(String tableId, long updated, Set<String> previous, long logStart) {
  private static final int BYTES_PER_NAME = 160;

  static Lineage read(TableFolder folder, Location file) {
    return folder.remember(
        file,
        Lineage.class,
        () -> Parsing.apart(file, () -> of(Metadata.json(folder, file))),
        lineage -> BYTES_PER_NAME * (lineage.previous.size() + 1L));
  }

  private static Lineage of(JsonNode metadata) {
    long updated = metadata.path("last-updated-ms").asLong();
    long logStart = updated;
    Set<String> previous = new HashSet<>();
    for (JsonNode entry : metadata.path("metadata-log")) {
      previous.add(FolderIo.lastName(entry.path("metadata-file").asText()));
      logStart = Math.min(logStart, entry.path("timestamp-ms").asLong());
    }
    return new Lineage(metadata.path("table-uuid").asText(), updated, previous, logStart);
  }

  /** Whether the other is of the same table, and too old for this one's log. */
  boolean hasForgotten(Lineage other) {
    return tableId.equals(other.tableId) && other.updated <= logStart;
  }
}
