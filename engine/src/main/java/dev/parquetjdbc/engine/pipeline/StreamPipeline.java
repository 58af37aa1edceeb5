package dev.parquetjdbc.engine.pipeline;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** See {@link Pipeline#of(int, IntFunction)}. */
record StreamPipeline(int morselCount, IntFunction<BatchStream> morsels) implements Pipeline {
  @Override
  public Reader newReader() {
    return new Reader() {
      private BatchStream stream = () -> null;

      @Override
      public void begin(int morsel) {
        stream.close();
        stream = morsels.apply(morsel);
      }

      @Override
      public @Nullable Batch next() {
        return stream.next();
      }

      @Override
      public void close() {
        stream.close();
      }
    };
  }
}
