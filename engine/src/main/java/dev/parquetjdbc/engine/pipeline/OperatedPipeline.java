package dev.parquetjdbc.engine.pipeline;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** See {@link Pipeline#through}. */
final class OperatedPipeline extends ForwardingPipeline {
  private final UnaryOperator<BatchStream> operator;

  OperatedPipeline(Pipeline input, UnaryOperator<BatchStream> operator) {
    super(input);
    this.operator = operator;
  }

  @Override
  public Reader newReader() {
    Reader input = super.newReader();
    return new OperatedReader(input, operator.apply(input));
  }

  static final class OperatedReader implements Reader {
    private final Reader input;
    private final BatchStream output;
    private boolean closed;

    OperatedReader(Reader input, BatchStream output) {
      this.input = input;
      this.output = output;
    }

    @Override
    public void begin(int morsel) {
      input.begin(morsel);
    }

    @Override
    public @Nullable Batch next() {
      return output.next();
    }

    @Override
    public void close() {
      // The operator may close its input too, which would double the work at every level.
      if (!closed) {
        closed = true;
        output.close();
        input.close();
      }
    }
  }
}
