package dev.parquetjdbc.adapter.plan.subquery;

import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Exprs;
import dev.parquetjdbc.adapter.plan.tree.GroupingSets;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.AsofJoin;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Node.Join;
import dev.parquetjdbc.adapter.plan.tree.Node.LatestRows;
import dev.parquetjdbc.adapter.plan.tree.Node.Limit;
import dev.parquetjdbc.adapter.plan.tree.Node.Unary;
import dev.parquetjdbc.adapter.plan.tree.Node.Union;
import dev.parquetjdbc.adapter.plan.tree.Node.Window;
import dev.parquetjdbc.adapter.plan.tree.Numbering;
import dev.parquetjdbc.adapter.plan.tree.Relation;
import dev.parquetjdbc.adapter.plan.tree.Substitution;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Call;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.plan.JoinKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Decorrelates any sub-query by running it for all the distinct values of its outer columns, their
 * domain, at once (Neumann and Kemper, "Unnesting Arbitrary Queries"). Each step returns a tree and
 * the columns in it that stand for the outer ones.
 */
final class DomainPushdown {
  private final List<Column> outer;
  private final ColumnSet outerSet;
  private final Supplier<Relation> domain;
  private final Numbering numbering;

  /** The recursions whose rows now carry the domain's columns. */
  private final Set<Integer> widened = new HashSet<>();

  DomainPushdown(List<Column> outer, Supplier<Relation> domain, Numbering numbering) {
    this.outer = outer;
    this.outerSet = ColumnSet.of(outer);
    this.domain = domain;
    this.numbering = numbering;
  }

  Relation push(Node node) {
    if (!isDependent(node)) {
      Relation values = domain.get();
      return values.with(new Join(JoinKind.INNER, node, values.node(), List.of()));
    }
    if (node instanceof LatestRows rows) {
      List<Column> extra = Lists.map(outer, numbering::like);
      return new Relation(new LatestRows(rows.id(), Lists.concat(rows.defined(), extra)), extra);
    }
    if (node instanceof Union union) {
      return union(union);
    }
    if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate);
    }
    return node instanceof Unary unary ? unary(unary) : join(node);
  }

  private boolean isDependent(Node root) {
    return Trees.any(
        root,
        node ->
            Lists.any(node.expressions(), outerSet::touches)
                || (node instanceof LatestRows rows && widened.contains(rows.id())));
  }

  private Node bind(Node node, List<Node> inputs, List<Column> standIns) {
    return node.map(inputs, Substitution.of(outer, standIns));
  }

  private Relation unary(Unary node) {
    Relation input = push(node.input());
    Node bound = bind(node, List.of(input.node()), input.columns());
    if (bound instanceof Window window) {
      return input.with(PerGroup.window(window, input.node(), input.columns()));
    }
    return input.with(
        bound instanceof Limit limit
            ? PerGroup.limit(limit, input.node(), input.columns(), numbering)
            : bound);
  }

  private Relation aggregate(Aggregate aggregate) {
    if (aggregate.isScalar()) {
      Relation values = domain.get();
      Function<Aggregate, Independent> grouping =
          grouped -> {
            Relation groups = aggregate(grouped);
            return new Independent(
                values.node(), groups.node(), Exprs.same(values.columns(), groups.columns()));
          };
      return values.with(PerGroup.scalarAggregate(aggregate, grouping, numbering));
    }
    GroupingSets sets = aggregate.sets();
    if (sets != null && sets.haveGrandTotal()) {
      return push(oneBranchPerSet(aggregate, sets));
    }
    Relation input = push(aggregate.input());
    Aggregate bound = (Aggregate) bind(aggregate, List.of(input.node()), input.columns());
    return input.with(bound.alsoBy(input.node(), input.columns()));
  }

  private Node oneBranchPerSet(Aggregate aggregate, GroupingSets sets) {
    List<Column> columns = aggregate.columns();
    List<Relation> branches = new ArrayList<>();
    for (List<Column> set : sets.members()) {
      List<Named<Expr>> constants = new ArrayList<>();
      List<Column> results =
          Lists.map(
              aggregate.keys(),
              key ->
                  set.contains(key)
                      ? key
                      : numbering.columnFor(Exprs.nullOf(key.type()), constants));
      results.addAll(Named.columns(aggregate.calls()));
      results.add(numbering.columnFor(Exprs.integer(branches.size()), constants));
      Node groups = new Aggregate(aggregate.input(), set, aggregate.calls());
      branches.add(new Relation(new Compute(groups, constants), results).copy(numbering));
    }
    return new Union(columns, branches);
  }

  private Relation union(Union union) {
    if (union.recursion() != null) {
      widened.add(union.recursion().id());
    }
    List<Relation> branches = new ArrayList<>();
    for (Relation branch : union.branches()) {
      Relation pushed = push(branch.node());
      branches.add(new Relation(pushed.node(), Lists.concat(branch.columns(), pushed.columns())));
    }
    List<Column> extra = Lists.map(outer, numbering::like);
    return new Relation(
        new Union(Lists.concat(union.defined(), extra), branches, union.recursion()), extra);
  }

  private Relation join(Node join) {
    Node left = join.inputs().get(0);
    Node right = join.inputs().get(1);
    JoinKind kind = join instanceof Join plain ? plain.kind() : JoinKind.LEFT;
    if (kind != JoinKind.FULL && !isDependent(right)) {
      Relation pushed = push(left);
      return pushed.with(bind(join, List.of(pushed.node(), right), pushed.columns()));
    }
    if (kind == JoinKind.INNER && !isDependent(left)) {
      Relation pushed = push(right);
      return pushed.with(bind(join, List.of(left, pushed.node()), pushed.columns()));
    }
    Relation first = push(left);
    Relation second = push(right);
    Node bound = bind(join, List.of(first.node(), second.node()), first.columns());
    List<Expr> terms = Exprs.same(first.columns(), second.columns());
    if (bound instanceof AsofJoin asof) {
      terms.addAll(asof.terms());
      return first.with(
          new AsofJoin(first.node(), second.node(), terms, asof.match(), asof.keepUnmatched()));
    }
    terms.addAll(bound.expressions());
    Node joined = ((Join) bound).with(first.node(), second.node(), terms);
    if (kind != JoinKind.FULL) {
      return first.with(joined);
    }
    List<Named<Expr>> either =
        Lists.zip(
            first.columns(),
            second.columns(),
            (a, b) -> numbering.name(new Call("coalesce", List.of(a, b), a.type())));
    return new Relation(new Compute(joined, either), Named.columns(either));
  }
}
