package dev.parquetjdbc.engine.expr;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.VectorBuilder;
import java.util.ArrayList;
import java.util.List;

/** Evaluates simplified expressions, each common subexpression once. For one thread at a time. */
public final class Projection {
  private final List<Expr> expressions;
  private final List<Node> nodes = new ArrayList<>();
  private final Scratch scratch = new Scratch();

  public Projection(List<Expr> expressions, Environment environment) {
    this.expressions = expressions;
    Compiler compiler = new Compiler(environment);
    for (Expr expression : expressions) {
      nodes.add(compiler.compile(expression));
    }
  }

  /** A column for each expression, valid until the next call and while {@code input} is. */
  public Batch apply(Batch input) {
    scratch.reset();
    Frame frame = new Frame(input, scratch);
    Vector[] columns = new Vector[nodes.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] =
          frame.size == 0
              ? VectorBuilder.of(expressions.get(i).type()).build()
              : nodes.get(i).evaluate(frame);
    }
    return new Batch(columns, frame.size);
  }
}
