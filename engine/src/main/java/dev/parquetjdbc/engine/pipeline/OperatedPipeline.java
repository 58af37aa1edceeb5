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

  record OperatedReader(Reader input, BatchStream output) implements Reader {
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
      output.close();
      input.close();
    }
  }
}
