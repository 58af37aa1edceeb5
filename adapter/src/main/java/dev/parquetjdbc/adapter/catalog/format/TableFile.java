package dev.parquetjdbc.adapter.catalog.format;

import dev.parquetjdbc.adapter.storage.Location;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file of a snapshot.
 *
 * @param path from {@link TableFolder#resolve}
 * @param constants by column name, the values that hold throughout the file whatever it stores, as
 *     a partition's do; boxed as {@link Values} describes, and null for NULL
 * @param deletions its rows that are not in the table
 */
public record TableFile(
    Location path, Map<String, @Nullable Object> constants, List<Deletion> deletions) {}
