package dev.parquetjdbc.engine.window;

import dev.parquetjdbc.engine.pipeline.Execution;
import dev.parquetjdbc.engine.pipeline.Pipeline;
import dev.parquetjdbc.engine.plan.Plan;

/** Evaluates window functions. */
public final class WindowOperator {
  private WindowOperator() {}

  public static Pipeline open(Plan.Window window, Execution execution) {
    throw new UnsupportedOperationException();
  }
}
