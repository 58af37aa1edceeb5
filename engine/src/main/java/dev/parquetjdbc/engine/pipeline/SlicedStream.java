package dev.parquetjdbc.engine.pipeline;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.ValueBytes;
import org.jspecify.annotations.Nullable;

/** Cuts up the batches that would exceed {@link Batch#MAX_BYTES} when copied. */
final class SlicedStream implements BatchStream {
  private final BatchStream input;
  private final Scratch scratch = new Scratch();
  private @Nullable Batch batch;
  private int nextRow;

  SlicedStream(BatchStream input) {
    this.input = input;
  }

  @Override
  public @Nullable Batch next() {
    if (batch == null || nextRow == batch.rowCount()) {
      batch = input.next();
      nextRow = 0;
    }
    if (batch == null) {
      return null;
    }
    scratch.reset();
    int count = ValueBytes.rowsWithin(batch, nextRow, Batch.MAX_BYTES);
    nextRow += count;
    return batch.slice(nextRow - count, count, scratch);
  }
}
