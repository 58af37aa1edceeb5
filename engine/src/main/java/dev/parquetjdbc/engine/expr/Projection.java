package dev.parquetjdbc.engine.expr;

import dev.parquetjdbc.vectors.Batch;
import java.util.List;

/** Evaluates simplified expressions, each common subexpression once. For one thread at a time. */
public final class Projection {
  public Projection(List<Expr> expressions, Environment environment) {}

  /** A column for each expression, valid until the next call and while {@code input} is. */
  public Batch apply(Batch input) {
    throw new UnsupportedOperationException();
  }
}
