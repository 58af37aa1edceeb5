package dev.parquetjdbc.engine.pipeline;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import org.jspecify.annotations.Nullable;

/** Adds a BIGINT column that ascends, with gaps, in the order of the rows. */
public final class NumberedPipeline extends ForwardingPipeline {
  /** Every ordinal is less than this. */
  public static final long LIMIT = 1L << 61;

  private final long ordinalsPerMorsel;

  public NumberedPipeline(Pipeline input) {
    super(input);
    ordinalsPerMorsel = LIMIT / Math.max(1, input.morselCount());
  }

  @Override
  public Reader newReader() {
    Reader input = super.newReader();
    return new Reader() {
      private final Scratch scratch = new Scratch();
      private long next;

      @Override
      public void begin(int morsel) {
        input.begin(morsel);
        next = morsel * ordinalsPerMorsel;
      }

      @Override
      public @Nullable Batch next() {
        Batch batch = input.next();
        if (batch == null) {
          return null;
        }
        scratch.reset();
        long[] ordinals = scratch.longs(batch.rowCount());
        for (int row = 0; row < batch.rowCount(); row++) {
          ordinals[row] = next++;
        }
        return batch.with(new LongVector(ordinals, null, batch.rowCount()));
      }

      @Override
      public void close() {
        input.close();
      }
    };
  }
}
