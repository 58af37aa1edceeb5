package dev.parquetjdbc.adapter.catalog.format;

/**
 * A table format, found by {@link java.util.ServiceLoader} when a folder in some format is first
 * read. Any thread may use it. Failures are faults, and an unsupported feature is refused by name.
 */
public interface TableFormat {
  /** The entry that marks a folder as a table in this format, such as {@code _delta_log}. */
  String marker();

  /** The table at one version, for one statement. Listing its files should wait until asked. */
  TableSnapshot open(TableFolder folder, AsOf version);
}
