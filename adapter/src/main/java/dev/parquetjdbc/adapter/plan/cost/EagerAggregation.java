package dev.parquetjdbc.adapter.plan.cost;

import dev.parquetjdbc.adapter.plan.tree.Calls;
import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Effects;
import dev.parquetjdbc.adapter.plan.tree.Exprs;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Node.Join;
import dev.parquetjdbc.adapter.plan.tree.Numbering;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.plan.AggregateCall;
import dev.parquetjdbc.engine.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates in two stages where a first stage, below joins that mostly look up the groups'
 * attributes, leaves far fewer rows.
 */
public final class EagerAggregation {
  /** A first stage must shrink its input by this factor, as estimates of groups are rough. */
  private static final double MIN_REDUCTION = 4;

  private static final double MIN_ROWS = 20_000;

  /** A node to aggregate first, and the columns of it that the operators above need. */
  private record Place(Node node, List<Column> keys) {}

  private final Aggregate aggregate;
  private final Estimator estimator;
  private final List<Named<AggregateCall>> calls;
  private final List<Expr> arguments = new ArrayList<>();
  private final List<Expr> filters = new ArrayList<>();

  private EagerAggregation(Aggregate aggregate, Estimator estimator) {
    this.aggregate = aggregate;
    this.estimator = estimator;
    calls =
        Lists.map(
            aggregate.calls(), call -> new Named<>(call.column(), caseAsFilter(call.value())));
    for (AggregateCall call : Named.values(calls)) {
      arguments.addAll(call.arguments());
      filters.add(call.filter());
    }
  }

  /** A FILTER, unlike a CASE in the argument, can wait for another table's columns. */
  private static AggregateCall caseAsFilter(AggregateCall call) {
    if (call.arguments().size() != 1 || !call.arguments().get(0).isCall("case")) {
      return call;
    }
    List<Expr> parts = call.arguments().get(0).operands();
    return parts.size() == 3 && Exprs.isNullLiteral(parts.get(2))
        ? Calls.filtered(call, parts.subList(1, 2), parts.get(0))
        : call;
  }

  public static Node apply(Node root, Estimator estimator, Numbering numbering) {
    return Trees.rewrite(
        root,
        node ->
            node instanceof Aggregate aggregate
                    && !aggregate.isScalar()
                    && Lists.all(Named.values(aggregate.calls()), TwoStages::canSplit)
                ? new EagerAggregation(aggregate, estimator).rewrite(numbering)
                : node);
  }

  @SuppressWarnings("ReferenceEquality")
  private Node rewrite(Numbering numbering) {
    Node input = aggregate.input();
    Place place =
        Lists.all(aggregate.expressions(), Effects::isHarmless)
            ? below(input, ColumnSet.of(aggregate.keys()), 1)
            : null;
    if (place == null) {
      return aggregate;
    }
    TwoStages stages = new TwoStages(calls, ColumnSet.of(place.node), numbering);
    Node target = place.node;
    Node partial = stages.partial(target, place.keys);
    return stages.complete(
        aggregate, Trees.rewrite(input, node -> node == target ? partial : node));
  }

  /**
   * The lowest place that pays, among the inputs of the joins under the node.
   *
   * @param surviving the fraction of the node's rows that the joins above keep
   */
  private @Nullable Place below(Node node, ColumnSet needed, double surviving) {
    if (!Lists.all(node.expressions(), expr -> !expr.isVolatile())) {
      return null;
    }
    ColumnSet used = needed.plus(node.expressions());
    if (node instanceof Compute compute) {
      return below(compute.input(), used, surviving);
    }
    Node side = node instanceof Join join ? sideWithArguments(join) : null;
    if (side == null) {
      return null;
    }
    double kept = surviving * Math.min(1, estimator.rows(node) / estimator.rows(side));
    Place lower = below(side, used, kept);
    ColumnSet offered = ColumnSet.of(side);
    ColumnSet usedLater = used.plus(Lists.filter(filters, filter -> !offered.covers(filter)));
    List<Column> keys = Lists.filter(side.columns(), usedLater::contains);
    return lower == null && pays(side, keys, kept) ? new Place(side, keys) : lower;
  }

  private @Nullable Node sideWithArguments(Join join) {
    boolean inner = join.kind() == JoinKind.INNER;
    boolean left = join.kind() != JoinKind.FULL && offersArguments(join.left());
    boolean right =
        (inner || (join.kind() == JoinKind.LEFT && ignoresPadding(join.right())))
            && offersArguments(join.right());
    if (left && right) {
      return estimator.rows(join.left()) >= estimator.rows(join.right())
          ? join.left()
          : join.right();
    }
    return left ? join.left() : right ? join.right() : null;
  }

  private boolean offersArguments(Node side) {
    return Lists.all(arguments, ColumnSet.of(side)::covers);
  }

  /** Whether rows in which an outer join has set this side to NULL add nothing to any call. */
  private boolean ignoresPadding(Node side) {
    ColumnSet padded = ColumnSet.of(side);
    return Lists.all(
        Named.values(calls),
        call -> Lists.any(call.arguments(), argument -> Effects.propagatesNull(argument, padded)));
  }

  private boolean pays(Node node, List<Column> keys, double surviving) {
    double rows = estimator.rows(node);
    return !keys.isEmpty()
        && rows * surviving >= MIN_ROWS
        && surviving * MIN_REDUCTION >= 1
        && estimator.groups(node, keys) * MIN_REDUCTION <= rows;
  }
}
