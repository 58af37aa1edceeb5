package dev.parquetjdbc.adapter.catalog.discovery;

import java.nio.file.Path;

/**
 * A Parquet file of a table.
 *
 * @param name its path within the table, with forward slashes
 */
public record DataFile(Path path, String name) {}
