package dev.parquetjdbc.adapter.plan.cost;

import dev.parquetjdbc.adapter.plan.tree.Calls;
import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Effects;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Numbering;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.plan.AggregateCall;
import dev.parquetjdbc.vectors.DataType;
import java.util.List;

/**
 * Where rows are grouped by a regular expression or a JSON path, groups them first by the texts, so
 * that each different one is parsed once.
 */
public final class CostlyKeys {
  /** Parsing a text costs several times what finding its group does. */
  private static final double MIN_REDUCTION = 2;

  private static final double MIN_ROWS = 20_000;

  private CostlyKeys() {}

  private static boolean appliesTo(Node node) {
    return node instanceof Aggregate aggregate
        && aggregate.input() instanceof Compute compute
        && Lists.any(
            compute.values(),
            value -> aggregate.keys().contains(value.column()) && isCostly(value.value()))
        && !Lists.any(compute.expressions(), Expr::isVolatile)
        && Lists.all(Named.values(aggregate.calls()), call -> canGoFirst(call, compute.input()));
  }

  private static boolean isCostly(Expr expr) {
    return (expr instanceof Expr.Call call
            && (call.name().startsWith("regexp_") || call.name().startsWith("json_")))
        || Lists.any(expr.operands(), CostlyKeys::isCostly);
  }

  private static boolean canGoFirst(AggregateCall call, Node input) {
    return TwoStages.canSplit(call)
        && Lists.all(
            Calls.expressions(call),
            expr -> Effects.isHarmless(expr) && ColumnSet.of(input).covers(expr));
  }

  public static Node apply(Node root, Estimator estimator, Numbering numbering) {
    return Trees.rewrite(
        root, node -> appliesTo(node) ? rewrite((Aggregate) node, estimator, numbering) : node);
  }

  private static Node rewrite(Aggregate aggregate, Estimator estimator, Numbering numbering) {
    Compute compute = (Compute) aggregate.input();
    Node input = compute.input();
    ColumnSet used = ColumnSet.of(aggregate.keys()).plus(compute.expressions());
    List<Column> keys = Lists.filter(input.columns(), used::contains);
    double rows = estimator.rows(input);
    // Values of other types can be equal and yet be written differently, as 0.0 and -0.0 are.
    boolean pays =
        Lists.all(keys, key -> key.type().form() == DataType.Form.BYTES || key.type().isInteger())
            && !keys.isEmpty()
            && rows >= MIN_ROWS
            && estimator.groups(input, keys) * MIN_REDUCTION <= rows;
    if (!pays) {
      return aggregate;
    }
    TwoStages stages = new TwoStages(aggregate.calls(), ColumnSet.of(input), numbering);
    return stages.complete(aggregate, compute.over(stages.partial(input, keys)));
  }
}
