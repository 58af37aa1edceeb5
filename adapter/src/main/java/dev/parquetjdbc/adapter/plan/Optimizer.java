package dev.parquetjdbc.adapter.plan;

import dev.parquetjdbc.engine.plan.Plan;
import dev.parquetjdbc.vectors.Cancellation;
import org.apache.calcite.rel.RelNode;

/** Turns a converted query into the plan that the engine runs. */
public final class Optimizer {
  private Optimizer() {}

  /** A plan with the query's columns, in order. Its sub-queries must not have been expanded. */
  public static Plan optimize(RelNode query, Cancellation cancellation) {
    throw new UnsupportedOperationException();
  }
}
