package dev.parquetjdbc.vectors;

import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Batches on demand, for one thread at a time. */
@FunctionalInterface
public interface BatchStream extends AutoCloseable {
  /** The next batch, never empty and valid until the next call, or null at the end. */
  @Nullable Batch next();

  /** Frees what the stream holds. It may be called at any point, and more than once. */
  @Override
  default void close() {}

  /** Reads to the end and closes the stream. */
  default void forEach(Consumer<Batch> action) {
    try (BatchStream stream = this) {
      for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
        action.accept(batch);
      }
    }
  }

  /** Each batch changed by {@code operator}, which returns null to drop it. */
  default BatchStream map(Function<Batch, @Nullable Batch> operator) {
    BatchStream mapped =
        () -> {
          for (Batch batch = next(); batch != null; batch = next()) {
            Batch result = operator.apply(batch);
            if (result != null) {
              return result;
            }
          }
          return null;
        };
    return mapped.closing(this::close);
  }

  /** This stream, also running {@code release} whenever it is closed. */
  default BatchStream closing(Runnable release) {
    BatchStream stream = this;
    return new BatchStream() {
      @Override
      public @Nullable Batch next() {
        return stream.next();
      }

      @Override
      public void close() {
        try {
          stream.close();
        } finally {
          release.run();
        }
      }
    };
  }

  static BatchStream of(List<Batch> batches) {
    Iterator<Batch> rest = batches.stream().filter(batch -> batch.rowCount() > 0).iterator();
    return () -> rest.hasNext() ? rest.next() : null;
  }

  /** The batches of each stream in turn; each is opened when its turn comes and closed after it. */
  static BatchStream concat(Iterable<Supplier<BatchStream>> streams) {
    Iterator<Supplier<BatchStream>> rest = streams.iterator();
    return new BatchStream() {
      private BatchStream current = () -> null;

      @Override
      public @Nullable Batch next() {
        Batch batch = current.next();
        while (batch == null && rest.hasNext()) {
          current.close();
          current = rest.next().get();
          batch = current.next();
        }
        return batch;
      }

      @Override
      public void close() {
        current.close();
      }
    };
  }
}
