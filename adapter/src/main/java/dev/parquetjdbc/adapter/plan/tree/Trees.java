package dev.parquetjdbc.adapter.plan.tree;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Walks over trees of nodes. None enters the body of a shared result. */
public final class Trees {
  private Trees() {}

  /** Visits each node after its inputs. */
  public static void forEach(Node node, Consumer<Node> action) {
    for (Node input : node.inputs()) {
      forEach(input, action);
    }
    action.accept(node);
  }

  public static boolean any(Node node, Predicate<Node> test) {
    return test.test(node) || Lists.any(node.inputs(), input -> any(input, test));
  }

  /** Replaces each node after its inputs. */
  public static Node rewrite(Node node, UnaryOperator<Node> change) {
    List<Node> inputs = Lists.map(node.inputs(), input -> rewrite(input, change));
    return change.apply(Exprs.areSame(inputs, node.inputs()) ? node : node.withInputs(inputs));
  }

  public static Node mapExpressions(Node node, UnaryOperator<Expr> change) {
    return node.map(Lists.map(node.inputs(), input -> mapExpressions(input, change)), change);
  }

  /** The columns that the tree takes from enclosing queries. */
  public static List<Column> outerColumns(Node root) {
    List<Expr> used = new ArrayList<>();
    List<Column> defined = new ArrayList<>();
    forEach(
        root,
        node -> {
          used.addAll(node.expressions());
          defined.addAll(node.defined());
        });
    ColumnSet own = ColumnSet.of(defined);
    return Lists.distinct(Lists.filter(Exprs.columns(used), column -> !own.contains(column)));
  }

  /** Whether the tree gives the same rows wherever in the query it stands. */
  public static boolean isSelfContained(Node root) {
    Set<Integer> unbound = new HashSet<>();
    forEach(
        root,
        node -> {
          if (node instanceof Node.LatestRows rows) {
            unbound.add(rows.id());
          } else if (node instanceof Node.Union union && union.recursion() != null) {
            unbound.remove(union.recursion().id());
          }
        });
    return unbound.isEmpty() && outerColumns(root).isEmpty();
  }

  /** Whether running the tree twice could give different rows. */
  public static boolean isVolatile(Node root) {
    return any(
        root,
        node -> node instanceof Node.Sample || Lists.any(node.expressions(), Expr::isVolatile));
  }

  public static int size(Node node) {
    int size = 1;
    for (Node input : node.inputs()) {
      size += size(input);
    }
    return size;
  }

  /** No rows, with the node's columns. */
  public static Node emptied(Node node) {
    return new Node.Values(node.columns(), List.of());
  }

  public static boolean isEmpty(Node node) {
    return node instanceof Node.Values values && values.rows().isEmpty();
  }

  public static boolean isOneEmptyRow(Node node) {
    return node instanceof Node.Values values
        && values.rows().size() == 1
        && values.defined().isEmpty();
  }

  public static boolean hasOneRow(Node node) {
    if (node instanceof Node.Compute || node instanceof Node.Sort || node instanceof Node.Window) {
      return hasOneRow(node.inputs().get(0));
    }
    return (node instanceof Node.Aggregate aggregate && aggregate.isScalar())
        || (node instanceof Node.Values values && values.rows().size() == 1)
        || (node instanceof Node.Use use && hasOneRow(use.result().body()));
  }

  public static boolean hasAtMostOneRow(Node node) {
    if (node instanceof Node.Limit limit && limit.count().equals(Exprs.bigint(1))) {
      return true;
    }
    if (node instanceof Node.Compute || node instanceof Node.Filter || node instanceof Node.Limit) {
      return hasAtMostOneRow(node.inputs().get(0));
    }
    return hasOneRow(node);
  }
}
