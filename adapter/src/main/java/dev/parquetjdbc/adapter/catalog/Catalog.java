package dev.parquetjdbc.adapter.catalog;

import dev.parquetjdbc.adapter.catalog.cache.SharedCache;
import dev.parquetjdbc.adapter.catalog.discovery.Confinement;
import dev.parquetjdbc.adapter.catalog.discovery.Errands;
import dev.parquetjdbc.adapter.catalog.discovery.FileStamp;
import dev.parquetjdbc.adapter.catalog.inspect.TableReports;
import dev.parquetjdbc.adapter.settings.Settings;
import dev.parquetjdbc.engine.pipeline.Workers;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables under a root, as they are at each call. Any thread may use it. */
public final class Catalog implements AutoCloseable {
  private final Settings settings;
  private final Workers workers;
  private final Confinement confinement;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Throws a FaultException if the root does not exist. */
  public Catalog(Settings settings, Workers workers) {
    if (FileStamp.of(settings.root()).kind() == FileStamp.Kind.ABSENT) {
      throw Fault.CANNOT_CONNECT.error("There is no folder or file %s", settings.root());
    }
    this.settings = settings;
    this.workers = workers;
    this.confinement = new Confinement(settings);
    SharedCache.INSTANCE.hold();
  }

  /** {@code main}, and each folder of different tables. */
  public List<String> schemas() {
    return Stream.concat(Stream.of(TableName.MAIN_SCHEMA), tables().stream().map(TableName::schema))
        .distinct()
        .toList();
  }

  /** Every table, also those that cannot be read. */
  public List<TableName> tables() {
    return lookup(new Cancellation()).namespace().tables();
  }

  /** The table, or null if no such name exists. Throws a FaultException if it cannot be read. */
  public @Nullable Table find(TableReference reference, Cancellation cancellation) {
    return lookup(cancellation).table(reference);
  }

  private Lookup lookup(Cancellation cancellation) {
    return new Lookup(
        settings, confinement, new Errands(workers, settings.threads(), cancellation));
  }

  /** Where tables lie and how they are stored, for a statement that writes. */
  public Places places(Cancellation cancellation) {
    return new Places(
        settings, confinement, new Errands(workers, settings.threads(), cancellation));
  }

  /** The rows of {@code DESCRIBE}: each column with its SQL and Parquet types. */
  public Table describe(Table table) {
    return TableReports.describe(table);
  }

  /**
   * Resolves a path that SQL names, or throws if it lies outside the root and {@code allowPaths}.
   */
  public Path confine(String path) {
    return confinement.resolve(path);
  }

  /** Closing the JVM's last catalog empties the cache that they share. */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      SharedCache.INSTANCE.release();
    }
  }
}
