package dev.parquetjdbc.adapter.plan.subquery;

import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Effects;
import dev.parquetjdbc.adapter.plan.tree.Exprs;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Node.Filter;
import dev.parquetjdbc.adapter.plan.tree.Node.Join;
import dev.parquetjdbc.adapter.plan.tree.Node.Limit;
import dev.parquetjdbc.adapter.plan.tree.Node.Sort;
import dev.parquetjdbc.adapter.plan.tree.Node.Unary;
import dev.parquetjdbc.adapter.plan.tree.Node.Unnest;
import dev.parquetjdbc.adapter.plan.tree.Node.Window;
import dev.parquetjdbc.adapter.plan.tree.Numbering;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.plan.JoinKey;
import dev.parquetjdbc.engine.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lifts the terms that use outer columns out of a sub-query, to become a join's. This is the cheap
 * way to decorrelate, as the outer query is read once, but it does not always apply.
 */
final class Hoisting {
  /** A tree without outer columns, which gives the sub-query's rows when filtered by the terms. */
  record Hoisted(Node node, List<Expr> terms) {}

  /** An input that can be split into groups, of which the terms choose one for each outer row. */
  private record Grouped(Node node, List<Column> keys, List<Expr> terms) {}

  private final ColumnSet outer;
  private final Numbering numbering;

  Hoisting(ColumnSet outer, Numbering numbering) {
    this.outer = outer;
    this.numbering = numbering;
  }

  @Nullable Hoisted hoist(Node node) {
    if (!Trees.any(node, this::usesOuter)) {
      return new Hoisted(node, List.of());
    }
    if (node instanceof Filter filter) {
      return filter(filter);
    }
    if (node instanceof Join join) {
      return join(join);
    }
    // Without the terms, the operator would see rows that no outer row leads to.
    if (usesOuter(node) || !Lists.all(node.expressions(), Effects::isHarmless)) {
      return null;
    }
    if (node instanceof Compute || node instanceof Sort || node instanceof Unnest) {
      Hoisted input = hoist(node.inputs().get(0));
      return input == null ? null : new Hoisted(((Unary) node).over(input.node), input.terms);
    }
    return node instanceof Unary unary ? perGroup(unary) : null;
  }

  private boolean usesOuter(Node node) {
    return Lists.any(node.expressions(), outer::touches);
  }

  private @Nullable Hoisted filter(Filter filter) {
    Hoisted input = hoist(filter.input());
    if (input == null) {
      return null;
    }
    List<Expr> hoisted = new ArrayList<>(input.terms);
    List<Expr> kept = keep(filter.terms(), hoisted);
    return new Hoisted(Filter.of(input.node, kept), hoisted);
  }

  /** Returns the terms that can stay, and adds the others to {@code hoisted}. */
  private List<Expr> keep(List<Expr> terms, List<Expr> hoisted) {
    List<Expr> kept = new ArrayList<>();
    for (Expr term : terms) {
      boolean guarded = !hoisted.isEmpty() && !Effects.isHarmless(term);
      (guarded || outer.touches(term) ? hoisted : kept).add(term);
    }
    return kept;
  }

  private @Nullable Hoisted join(Join join) {
    Hoisted left = hoist(join.left());
    Hoisted right = hoist(join.right());
    if (left == null || right == null) {
      return null;
    }
    List<Expr> hoisted = Lists.concat(left.terms, right.terms);
    boolean filtersOnlyRows =
        join.kind() == JoinKind.INNER || (join.kind() != JoinKind.FULL && right.terms.isEmpty());
    List<Expr> kept = keep(join.terms(), hoisted);
    return filtersOnlyRows && (join.kind() == JoinKind.INNER || kept.size() == join.terms().size())
        ? new Hoisted(join.with(left.node, right.node, kept), hoisted)
        : null;
  }

  /** Runs an operator that looks at several rows once for each group. */
  private @Nullable Hoisted perGroup(Unary node) {
    Grouped input = grouped(node.input());
    if (input == null) {
      return null;
    }
    if (node instanceof Aggregate aggregate && aggregate.sets() == null) {
      // A scalar aggregate has a row even for an outer row that no group matches.
      return aggregate.isScalar()
          ? null
          : new Hoisted(aggregate.alsoBy(input.node, input.keys), input.terms);
    }
    if (node instanceof Window window) {
      return new Hoisted(PerGroup.window(window, input.node, input.keys), input.terms);
    }
    return node instanceof Limit limit
        ? new Hoisted(PerGroup.limit(limit, input.node, input.keys, numbering), input.terms)
        : null;
  }

  private @Nullable Grouped grouped(Node node) {
    Hoisted input = hoist(node);
    if (input == null) {
      return null;
    }
    ColumnSet inner = ColumnSet.of(input.node);
    List<Named<Expr>> computed = new ArrayList<>();
    List<Column> keys = new ArrayList<>();
    List<Expr> terms = new ArrayList<>();
    for (Expr term : input.terms) {
      JoinKey key = Exprs.key(term, outer, inner);
      if (key != null && Effects.isHarmless(key.right())) {
        Column column = numbering.columnFor(key.right(), computed);
        keys.add(column);
        terms.add(Exprs.equality(new JoinKey(key.left(), column, key.nullsMatch())));
      } else if (!inner.touches(term) && !term.isVolatile()) {
        terms.add(term);
      } else {
        return null;
      }
    }
    return keys.isEmpty() ? null : new Grouped(Compute.of(input.node, computed), keys, terms);
  }
}
