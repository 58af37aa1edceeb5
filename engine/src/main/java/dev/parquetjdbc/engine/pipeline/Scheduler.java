package dev.parquetjdbc.engine.pipeline;

import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.memory.MemoryBudget;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Spreads one statement's work over its calling thread and the shared workers. */
public final class Scheduler {
  public Scheduler(Workers workers, int threads, Cancellation cancellation) {}

  public int threads() {
    throw new UnsupportedOperationException();
  }

  /** Runs the task for 0 to {@code count - 1}, starting them in order, and waits for all. */
  public void forEach(int count, IntConsumer task) {
    throw new UnsupportedOperationException();
  }

  /**
   * Reads the whole pipeline into sinks and closes it. There is at least one sink, and a few for
   * each thread; they are returned in the order of their rows.
   */
  public <S extends Sink> List<S> drain(Pipeline pipeline, Supplier<S> sinks) {
    throw new UnsupportedOperationException();
  }

  /**
   * The pipeline's rows in order, on demand. Once the caller has shown that it wants many, workers
   * read a bounded way ahead; none of them ever waits for it. Closing the stream closes the
   * pipeline.
   */
  public BatchStream stream(Pipeline pipeline, MemoryBudget memory) {
    throw new UnsupportedOperationException();
  }
}
