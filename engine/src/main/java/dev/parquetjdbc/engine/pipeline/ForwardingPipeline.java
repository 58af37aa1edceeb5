package dev.parquetjdbc.engine.pipeline;

/** A pipeline that is another in all that a subclass leaves alone. */
public abstract class ForwardingPipeline implements Pipeline {
  private final Pipeline input;

  protected ForwardingPipeline(Pipeline input) {
    this.input = input;
  }

  @Override
  public int morselCount() {
    return input.morselCount();
  }

  @Override
  public Reader newReader() {
    return input.newReader();
  }

  @Override
  public boolean waitsForEarlier(int morsel) {
    return input.waitsForEarlier(morsel);
  }

  @Override
  public void close() {
    input.close();
  }
}
