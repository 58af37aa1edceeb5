package dev.parquetjdbc.adapter.plan.rewrite;

import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Exprs;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.AsofJoin;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Node.Filter;
import dev.parquetjdbc.adapter.plan.tree.Node.Join;
import dev.parquetjdbc.adapter.plan.tree.Node.Limit;
import dev.parquetjdbc.adapter.plan.tree.Node.Sort;
import dev.parquetjdbc.adapter.plan.tree.Node.Unary;
import dev.parquetjdbc.adapter.plan.tree.Node.Union;
import dev.parquetjdbc.adapter.plan.tree.Node.Unnest;
import dev.parquetjdbc.adapter.plan.tree.Node.Use;
import dev.parquetjdbc.adapter.plan.tree.Node.Window;
import dev.parquetjdbc.adapter.plan.tree.Numbering;
import dev.parquetjdbc.adapter.plan.tree.Relation;
import dev.parquetjdbc.adapter.plan.tree.SharedResult;
import dev.parquetjdbc.adapter.plan.tree.Substitution;
import dev.parquetjdbc.adapter.plan.tree.Terms;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.expr.Expr.Literal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves each term of each filter as near to the scans as it may go, and removes what has no rows.
 */
public final class FilterPushdown {
  /** Substituting computed columns can double a term at every level. */
  private static final int MAX_TERM_GROWTH = 100;

  /** For each shared result, the condition that each use puts on its rows. */
  private final Map<SharedResult, List<Expr>> wanted = new HashMap<>();

  private final JoinPushdown joins;

  private FilterPushdown(Numbering numbering) {
    joins = new JoinPushdown(this, numbering);
  }

  public static Node apply(Node root, Numbering numbering) {
    FilterPushdown pushdown = new FilterPushdown(numbering);
    Node pushed = pushdown.push(root, List.of());
    List<SharedResult> results = SharedResult.under(pushed);
    Collections.reverse(results);
    for (SharedResult result : results) {
      Expr anyUse = Exprs.or(pushdown.wanted.getOrDefault(result, List.of()));
      result.setBody(pushdown.push(result.body(), Terms.of(anyUse)));
    }
    return pushed;
  }

  /** The node's rows that pass the terms. */
  Node push(Node node, List<Expr> terms) {
    if (terms.contains(Literal.FALSE)) {
      return Trees.emptied(node);
    }
    if (node instanceof Filter filter) {
      return push(filter.input(), Lists.concat(filter.terms(), terms));
    }
    if (node instanceof Join join) {
      return joins.push(join, terms);
    }
    if (node instanceof Union union && union.recursion() == null) {
      return union(union, terms);
    }
    if (node instanceof Compute compute) {
      return compute(compute, terms);
    }
    if (node instanceof Use use) {
      Expr harmless = Terms.implied(Exprs.and(terms), ColumnSet.of(use));
      wanted
          .computeIfAbsent(use.result(), result -> new ArrayList<>())
          .add(Substitution.of(use.sources()).apply(harmless));
    }
    if (node.inputs().isEmpty()) {
      return finish(node, terms);
    }
    Division division = divide(node, terms);
    List<Node> inputs = new ArrayList<>();
    for (Node input : node.inputs()) {
      inputs.add(push(input, inputs.isEmpty() ? division.passed() : List.of()));
    }
    return finish(node.withInputs(inputs), division.held());
  }

  /** Finds the terms that may go to the node's first input. */
  private static Division divide(Node node, List<Expr> terms) {
    if (node instanceof Sort sort) {
      return Division.of(terms, ColumnSet.of(sort), true);
    }
    if (node instanceof Aggregate aggregate && !aggregate.commonKeys().isEmpty()) {
      return Division.of(terms, ColumnSet.of(aggregate.commonKeys()), true);
    }
    if (node instanceof Window window) {
      return Division.of(
          terms, ColumnSet.of(Lists.filter(window.partition(), Column.class::isInstance)), true);
    }
    if (node instanceof Unnest || node instanceof AsofJoin) {
      return Division.of(terms, ColumnSet.of(node.inputs().get(0)), false);
    }
    return new Division(List.of(), terms);
  }

  private Node compute(Compute compute, List<Expr> terms) {
    if (terms.isEmpty()) {
      return finish(compute.over(push(compute.input(), terms)), terms);
    }
    Substitution values =
        Substitution.of(Lists.filter(compute.values(), value -> !value.value().isVolatile()));
    List<Expr> substituted = new ArrayList<>();
    for (Expr term : terms) {
      Expr expanded = values.apply(term);
      substituted.add(Exprs.size(expanded) - Exprs.size(term) > MAX_TERM_GROWTH ? term : expanded);
    }
    Division division =
        Division.of(Terms.of(Exprs.and(substituted)), ColumnSet.of(compute.input()), true);
    return finish(compute.over(push(compute.input(), division.passed())), division.held());
  }

  private Node union(Union union, List<Expr> terms) {
    Division division = Division.of(terms, ColumnSet.of(union), true);
    List<Relation> branches = new ArrayList<>();
    for (Relation branch : union.branches()) {
      Substitution names = Substitution.of(union.defined(), branch.columns());
      Node pushed = push(branch.node(), Terms.of(division.passed(), names));
      if (!Trees.isEmpty(pushed)) {
        branches.add(branch.with(pushed));
      }
    }
    return branches.isEmpty()
        ? Trees.emptied(union)
        : finish(new Union(union.defined(), branches), division.held());
  }

  /** Puts the terms that could go no further on top of the node. */
  static Node finish(Node node, List<Expr> terms) {
    if (hasNoRows(node)) {
      return Trees.emptied(node);
    }
    List<Expr> useful = Terms.withoutRelaxedCopies(terms);
    return Filter.of(node, Lists.any(useful, Expr::isVolatile) ? useful : Lists.distinct(useful));
  }

  private static boolean hasNoRows(Node node) {
    if (node instanceof Join join) {
      boolean left = Trees.isEmpty(join.left());
      boolean right = Trees.isEmpty(join.right());
      return switch (join.kind()) {
        case INNER, SEMI -> left || right;
        case FULL -> left && right;
        default -> left;
      };
    }
    if (node instanceof Aggregate aggregate && aggregate.commonKeys().isEmpty()) {
      return false;
    }
    return (node instanceof Limit limit && limit.count().equals(Exprs.bigint(0)))
        || (node instanceof Unary unary ? Trees.isEmpty(unary.input()) : Trees.isEmpty(node));
  }
}
