package dev.parquetjdbc.vectors;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Batches on demand, for one thread at a time. */
@FunctionalInterface
public interface BatchStream extends AutoCloseable {
  /** The next batch, never empty and valid until the next call, or null at the end. */
  @Nullable Batch next();

  /** Frees what the stream holds. It may be called at any point, and more than once. */
  @Override
  default void close() {}

  static BatchStream of(List<Batch> batches) {
    Iterator<Batch> rest = batches.stream().filter(batch -> batch.rowCount() > 0).iterator();
    return () -> rest.hasNext() ? rest.next() : null;
  }
}
