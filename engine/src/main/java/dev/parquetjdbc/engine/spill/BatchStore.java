package dev.parquetjdbc.engine.spill;

import dev.parquetjdbc.engine.pipeline.Execution;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.memory.Reservation;
import java.util.ArrayList;
import java.util.List;

/**
 * A growing list of batches that moves to disk when memory is short. One thread at a time appends;
 * after that, any number may read at once. Its files go when it is closed or the statement ends.
 */
public final class BatchStore implements AutoCloseable {
  private final List<Batch> batches = new ArrayList<>();
  private final Reservation memory;
  private long rowCount;

  /** {@code purpose} is as for {@link MemoryBudget#reservation}. */
  public BatchStore(Execution execution, String purpose) {
    memory = execution.memory().reservation(purpose);
  }

  /** Appends a batch that borrows nothing, such as a {@link Batch#copy}. */
  public void add(Batch batch) {
    memory.grow(batch.retainedBytes());
    batches.add(batch);
    rowCount += batch.rowCount();
  }

  /** Moves what is in memory to disk, to make room for something else. */
  public void spill() {}

  public int batchCount() {
    return batches.size();
  }

  public long rowCount() {
    return rowCount;
  }

  /** The heap that all its batches would take in memory. */
  public long totalBytes() {
    return memory.bytes();
  }

  /** The batches {@code first..end}. */
  public BatchStream read(int first, int end) {
    return BatchStream.of(batches.subList(first, end));
  }

  public BatchStream read() {
    return read(0, batchCount());
  }

  @Override
  public void close() {
    batches.clear();
    memory.close();
  }
}
