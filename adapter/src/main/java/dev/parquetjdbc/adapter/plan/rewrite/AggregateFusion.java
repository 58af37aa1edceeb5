package dev.parquetjdbc.adapter.plan.rewrite;

import dev.parquetjdbc.adapter.plan.tree.Calls;
import dev.parquetjdbc.adapter.plan.tree.Effects;
import dev.parquetjdbc.adapter.plan.tree.Exprs;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Node.Filter;
import dev.parquetjdbc.adapter.plan.tree.Node.Use;
import dev.parquetjdbc.adapter.plan.tree.Numbering;
import dev.parquetjdbc.adapter.plan.tree.SharedResult;
import dev.parquetjdbc.adapter.plan.tree.Substitution;
import dev.parquetjdbc.adapter.plan.tree.Terms;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.plan.AggregateCall;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Computes scalar aggregates over the same tables, joined in the same way, in one pass: the terms
 * in which they differ become FILTER clauses. It runs while scans still have all their columns.
 */
public final class AggregateFusion {
  /** Every call's FILTER is tested on every row, so the gain ends at some number of them. */
  private static final int MAX_FUSED = 32;

  /**
   * An aggregate, and its terms and calls over the columns of the first one that it is fused with.
   */
  private record Member(Aggregate aggregate, List<Expr> terms, List<Named<AggregateCall>> calls) {}

  private final FlatJoin tables;
  private final List<Member> members = new ArrayList<>();

  private AggregateFusion(FlatJoin tables) {
    this.tables = tables;
  }

  public static Node apply(Node root, Numbering numbering) {
    List<Aggregate> candidates = new ArrayList<>();
    Trees.forEach(
        root,
        node -> {
          if (node instanceof Aggregate aggregate && aggregate.isScalar()) {
            candidates.add(aggregate);
          }
        });
    if (candidates.size() < 2) {
      return root;
    }
    IdentityHashMap<Node, Node> replacements = new IdentityHashMap<>();
    for (AggregateFusion fusion : group(candidates)) {
      if (fusion.members.size() > 1) {
        fusion.fuse(replacements, numbering);
      }
    }
    return Trees.rewrite(root, node -> replacements.getOrDefault(node, node));
  }

  private static List<AggregateFusion> group(List<Aggregate> candidates) {
    List<AggregateFusion> fusions = new ArrayList<>();
    for (Aggregate aggregate : candidates) {
      FlatJoin flat = FlatJoin.of(aggregate.input());
      if (flat != null
          && Lists.all(aggregate.expressions(), Effects::isHarmless)
          && Lists.all(
              Named.values(aggregate.calls()), call -> Calls.ignoresOrder(call) && !call.distinct())
          && !Lists.any(fusions, fusion -> fusion.admit(aggregate, flat))) {
        AggregateFusion fusion = new AggregateFusion(flat);
        fusion.admit(aggregate, flat);
        fusions.add(fusion);
      }
    }
    return fusions;
  }

  private boolean admit(Aggregate aggregate, FlatJoin flat) {
    if (members.size() == MAX_FUSED || !layout(flat).equals(layout(tables))) {
      return false;
    }
    Substitution names = Substitution.of(flat.columns(), tables.columns());
    if (!Set.copyOf(Lists.map(flat.joinTerms(), names)).equals(Set.copyOf(tables.joinTerms()))) {
      return false;
    }
    UnaryOperator<Expr> rebase = expr -> names.apply(flat.values().apply(expr));
    members.add(
        new Member(
            aggregate,
            Lists.map(flat.terms(), names),
            Lists.map(
                aggregate.calls(),
                call -> new Named<>(call.column(), Calls.map(call.value(), rebase)))));
    return true;
  }

  /** An unfiltered table is kept apart, as footers may answer its aggregates without a scan. */
  private static List<Object> layout(FlatJoin flat) {
    return List.of(
        flat.terms().isEmpty(),
        Lists.map(flat.scans(), scan -> List.of(scan.number(), Named.values(scan.paths()))));
  }

  private void fuse(IdentityHashMap<Node, Node> replacements, Numbering numbering) {
    List<Expr> common =
        Lists.filter(
            members.get(0).terms,
            term -> Lists.all(members, member -> member.terms.contains(term)));
    Map<Expr, Column> conditions = new LinkedHashMap<>();
    List<Named<Expr>> computed = new ArrayList<>();
    List<Named<AggregateCall>> calls = new ArrayList<>();
    for (Member member : members) {
      Expr own = Exprs.and(Lists.filter(member.terms, term -> !common.contains(term)));
      Column passes = conditions.computeIfAbsent(own, key -> numbering.columnFor(key, computed));
      member.calls.forEach(
          call ->
              calls.add(
                  new Named<>(
                      call.column(),
                      Calls.filtered(call.value(), call.value().arguments(), passes))));
    }
    List<Expr> terms = Lists.concat(common, Terms.of(Exprs.or(List.copyOf(conditions.keySet()))));
    Node input = Compute.of(Filter.of(tables.product(), terms), computed);
    SharedResult result =
        new SharedResult(numbering.next(), new Aggregate(input, List.of(), calls));
    for (Member member : members) {
      replacements.put(
          member.aggregate,
          new Use(
              result,
              Lists.map(member.aggregate.defined(), column -> new Named<>(column, column))));
    }
  }
}
