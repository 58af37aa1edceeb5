package dev.parquetjdbc.adapter.plan.rewrite;

import dev.parquetjdbc.adapter.plan.tree.Calls;
import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Exprs;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Node.Filter;
import dev.parquetjdbc.adapter.plan.tree.Node.Join;
import dev.parquetjdbc.adapter.plan.tree.Node.Scan;
import dev.parquetjdbc.adapter.plan.tree.Node.Sort;
import dev.parquetjdbc.adapter.plan.tree.Node.Union;
import dev.parquetjdbc.adapter.plan.tree.Node.Use;
import dev.parquetjdbc.adapter.plan.tree.Node.Window;
import dev.parquetjdbc.adapter.plan.tree.Relation;
import dev.parquetjdbc.adapter.plan.tree.SharedResult;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.expr.Expr.Literal;
import dev.parquetjdbc.engine.plan.AggregateCall;
import dev.parquetjdbc.engine.plan.JoinKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Removes the columns, sorts and joins that make no difference to the result. */
public final class Pruning {
  private final Map<SharedResult, ColumnSet> sharedNeeds = new HashMap<>();

  private Pruning() {}

  public static Relation apply(Relation query) {
    Pruning pruning = new Pruning();
    Node root = pruning.prune(query.node(), ColumnSet.of(query.columns()), true);
    List<SharedResult> results = SharedResult.under(root);
    Collections.reverse(results);
    for (SharedResult result : results) {
      ColumnSet needed = pruning.sharedNeeds.get(result);
      if (needed != null) {
        result.setBody(pruning.prune(result.body(), needed, true));
      }
    }
    return query.with(root);
  }

  private Node prune(Node original, ColumnSet needed, boolean ordered) {
    if (isIdle(original, needed, ordered)) {
      return prune(original.inputs().get(0), needed, ordered);
    }
    Node node = narrow(original, needed);
    if (node instanceof Use use) {
      sharedNeeds.put(
          use.result(),
          sharedNeeds.getOrDefault(use.result(), ColumnSet.NONE).plus(Named.values(use.sources())));
    }
    List<Node> inputs = new ArrayList<>(node.inputs());
    if (inputs.isEmpty()) {
      return node;
    }
    ColumnSet below = needed.plus(node.expressions());
    for (int i = 0; i < inputs.size(); i++) {
      inputs.set(i, prune(inputs.get(i), below, needsOrder(node, i, ordered)));
    }
    return node.withInputs(inputs);
  }

  /** Whether the node's first input can take its place. */
  private static boolean isIdle(Node node, ColumnSet needed, boolean ordered) {
    if (node instanceof Compute || node instanceof Window) {
      return !Lists.any(node.defined(), needed::contains);
    }
    if (node instanceof Join join) {
      return switch (join.kind()) {
        case MARK -> !Lists.any(join.defined(), needed::contains);
        case LEFT -> !Lists.any(join.right().columns(), needed::contains) && matchesOnce(join);
        default -> false;
      };
    }
    if (node instanceof Aggregate aggregate) {
      return aggregate.calls().isEmpty()
          && aggregate.sets() == null
          && !aggregate.isScalar()
          && isUnique(aggregate.input(), aggregate.keys());
    }
    return node instanceof Sort && !ordered;
  }

  /** Whether no two of the node's rows agree in all these values. */
  private static boolean isUnique(Node node, List<? extends Expr> values) {
    if (node instanceof Compute
        || node instanceof Filter
        || (node instanceof Join join && !join.kind().returnsRight())) {
      return isUnique(node.inputs().get(0), values);
    }
    return node instanceof Aggregate aggregate && aggregate.sets() == null
        ? values.containsAll(aggregate.keys())
        : Trees.hasAtMostOneRow(node);
  }

  private static boolean matchesOnce(Join join) {
    ColumnSet left = ColumnSet.of(join.left());
    ColumnSet right = ColumnSet.of(join.right());
    List<Expr> matched = new ArrayList<>();
    for (Expr term : join.terms()) {
      JoinKey key = Exprs.key(term, left, right);
      if (key != null) {
        matched.add(key.right());
      }
    }
    return isUnique(join.right(), matched);
  }

  private static boolean needsOrder(Node node, int input, boolean ordered) {
    if (node instanceof Aggregate aggregate) {
      return (ordered && !aggregate.isScalar())
          || !Lists.all(Named.values(aggregate.calls()), Calls::ignoresOrder);
    }
    if (node instanceof Join join) {
      return ordered && (input == 0 || join.kind().returnsRight());
    }
    return ordered || !(node instanceof Filter || node instanceof Compute || node instanceof Sort);
  }

  private static Node narrow(Node node, ColumnSet needed) {
    if (node instanceof Scan scan) {
      return scan.reading(keep(scan.paths(), needed));
    }
    if (node instanceof Use use) {
      return new Use(use.result(), keep(use.sources(), needed));
    }
    if (node instanceof Compute compute) {
      return new Compute(compute.input(), keep(compute.values(), needed));
    }
    if (node instanceof Window window) {
      return new Window(
          window.input(), window.partition(), window.order(), keep(window.calls(), needed));
    }
    if (node instanceof Aggregate aggregate) {
      return narrow(aggregate, needed);
    }
    return node instanceof Union union && union.recursion() == null ? narrow(union, needed) : node;
  }

  private static Node narrow(Aggregate aggregate, ColumnSet needed) {
    List<Named<AggregateCall>> calls = keep(aggregate.calls(), needed);
    if (aggregate.isScalar() && calls.isEmpty()) {
      return Node.Values.ONE_ROW;
    }
    List<Column> keys = aggregate.keys();
    if (aggregate.sets() == null) {
      List<Column> telling =
          Lists.filter(keys, key -> needed.contains(key) || !isConstant(key, aggregate.input()));
      keys = telling.isEmpty() ? keys : telling;
    }
    return new Aggregate(aggregate.input(), keys, calls, aggregate.sets());
  }

  private static boolean isConstant(Column column, Node node) {
    if (!(node instanceof Compute compute)) {
      return false;
    }
    int index = compute.defined().indexOf(column);
    return index < 0
        ? isConstant(column, compute.input())
        : compute.values().get(index).value() instanceof Literal;
  }

  private static Node narrow(Union union, ColumnSet needed) {
    List<Integer> kept = new ArrayList<>();
    for (int i = 0; i < union.defined().size(); i++) {
      if (needed.contains(union.defined().get(i))) {
        kept.add(i);
      }
    }
    return new Union(
        Lists.map(kept, union.defined()::get),
        Lists.map(
            union.branches(),
            branch -> new Relation(branch.node(), Lists.map(kept, branch.columns()::get))));
  }

  private static <T> List<Named<T>> keep(List<Named<T>> all, ColumnSet needed) {
    return Lists.filter(all, named -> needed.contains(named.column()));
  }
}
