package dev.parquetjdbc.adapter.plan.lower;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.adapter.plan.cost.Estimator;
import dev.parquetjdbc.adapter.plan.tree.Calls;
import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Exprs;
import dev.parquetjdbc.adapter.plan.tree.GroupingSets;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.AsofJoin;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Node.Filter;
import dev.parquetjdbc.adapter.plan.tree.Node.Join;
import dev.parquetjdbc.adapter.plan.tree.Node.LatestRows;
import dev.parquetjdbc.adapter.plan.tree.Node.Limit;
import dev.parquetjdbc.adapter.plan.tree.Node.Scan;
import dev.parquetjdbc.adapter.plan.tree.Node.Sort;
import dev.parquetjdbc.adapter.plan.tree.Node.Unary;
import dev.parquetjdbc.adapter.plan.tree.Node.Union;
import dev.parquetjdbc.adapter.plan.tree.Node.Unnest;
import dev.parquetjdbc.adapter.plan.tree.Node.Use;
import dev.parquetjdbc.adapter.plan.tree.Node.Window;
import dev.parquetjdbc.adapter.plan.tree.Relation;
import dev.parquetjdbc.adapter.plan.tree.SharedResult;
import dev.parquetjdbc.adapter.plan.tree.Terms;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.plan.JoinKind;
import dev.parquetjdbc.engine.plan.Plan;
import dev.parquetjdbc.vectors.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Lowers a tree from the top down, so that each operator knows which columns to return. */
public final class PlanLowering {
  private final Estimator estimator;
  private final Map<SharedResult, ColumnSet> sharedNeeds = new HashMap<>();
  private final Map<SharedResult, Lowered> shared = new HashMap<>();

  private PlanLowering(Estimator estimator) {
    this.estimator = estimator;
  }

  public static Plan lower(Relation query, Estimator estimator) {
    PlanLowering lowering = new PlanLowering(estimator);
    lowering.findSharedNeeds(query.node());
    SharedResult.under(query.node()).forEach(result -> lowering.findSharedNeeds(result.body()));
    return lowering.lower(query);
  }

  private void findSharedNeeds(Node root) {
    Trees.forEach(
        root,
        node -> {
          if (node instanceof Use use) {
            ColumnSet others = sharedNeeds.getOrDefault(use.result(), ColumnSet.NONE);
            sharedNeeds.put(use.result(), others.plus(Named.values(use.sources())));
          }
        });
  }

  private Plan lower(Relation relation) {
    return lower(relation.node(), ColumnSet.of(relation.columns()))
        .select(relation.columns())
        .plan();
  }

  /** A plan with at least those of the node's columns that are needed. */
  private Lowered lower(Node node, ColumnSet needed) {
    if (node instanceof Filter filter && filter.input() instanceof Scan scan) {
      return scan(scan, filter.terms(), needed);
    }
    if (node instanceof Filter filter
        && filter.input() instanceof Join join
        && join.kind() == JoinKind.INNER) {
      // Only pairs that match reach a residual, just as they would the filter.
      List<Expr> terms = Terms.withoutRelaxedCopies(Lists.concat(join.terms(), filter.terms()));
      return lower(join.with(join.left(), join.right(), terms), needed);
    }
    if (node instanceof Node.Source source) {
      return source(source, needed);
    }
    ColumnSet below = needed.plus(node.expressions());
    if (node instanceof Unary unary) {
      return unary(unary, lower(unary.input(), below), needed);
    }
    Lowered left = lower(node.inputs().get(0), below).only(below);
    Lowered right = lower(node.inputs().get(1), below).only(below);
    return node instanceof AsofJoin asof
        ? new JoinLowering(left, right, asof.terms()).asof(asof)
        : new JoinLowering(left, right, node.expressions()).join((Join) node, needed, estimator);
  }

  private Lowered source(Node.Source node, ColumnSet needed) {
    if (node instanceof Scan scan) {
      return scan(scan, List.of(), needed);
    }
    if (node instanceof Use use) {
      return use(use);
    }
    List<DataType> types = Lists.map(node.defined(), Column::type);
    Plan plan;
    if (node instanceof Union union) {
      plan = union(union);
    } else if (node instanceof LatestRows rows) {
      plan = new Plan.LatestRows(rows.id(), types);
    } else {
      plan = new Plan.Values(types, ((Node.Values) node).rows());
    }
    return new Lowered(plan, node.defined());
  }

  private static Lowered scan(Scan scan, List<Expr> terms, ColumnSet needed) {
    List<Column> columns = scan.defined();
    List<Integer> outputs = Lowered.indexes(columns, needed);
    Expr filter = Lowered.positions(columns).apply(Exprs.and(terms));
    return new Lowered(
        new Plan.Scan(scan.number(), scan.name(), Named.values(scan.paths()), filter, outputs),
        Lists.map(outputs, columns::get));
  }

  private Lowered use(Use use) {
    SharedResult result = use.result();
    Lowered rows = shared.get(result);
    if (rows == null) {
      ColumnSet needed = requireNonNull(sharedNeeds.get(result));
      Lowered body = lower(result.body(), needed).only(needed);
      rows = new Lowered(new Plan.Shared(result.id(), body.plan()), body.layout());
      shared.put(result, rows);
    }
    return new Lowered(rows.select(Named.values(use.sources())).plan(), use.defined());
  }

  private Plan union(Union union) {
    List<Plan> branches = Lists.map(union.branches(), this::lower);
    Node.Recursion recursion = union.recursion();
    if (recursion != null) {
      return new Plan.Recursion(
          recursion.id(), branches.get(0), branches.get(1), recursion.distinct());
    }
    return branches.size() == 1 ? branches.get(0) : new Plan.UnionAll(branches);
  }

  private static Lowered unary(Unary node, Lowered input, ColumnSet needed) {
    if (node instanceof Compute compute) {
      List<Column> kept = Lists.filter(input.layout(), needed::contains);
      List<Expr> values = Lists.map(Lists.concat(kept, compute.expressions()), input.positions());
      return new Lowered(
          new Plan.Project(input.plan(), values), Lists.concat(kept, compute.defined()));
    }
    if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate, input);
    }
    if (node instanceof Unnest unnest) {
      return unnest(unnest, input, needed);
    }
    boolean keepsRowsInMemory = node instanceof Sort || node instanceof Window;
    Lowered rows = keepsRowsInMemory ? input.only(needed.plus(node.expressions())) : input;
    return new Lowered(
        passingOn(node, rows.plan(), rows.positions()),
        Lists.concat(rows.layout(), node.defined()));
  }

  /** The operators that return all their input's columns. */
  private static Plan passingOn(Unary node, Plan input, UnaryOperator<Expr> positions) {
    if (node instanceof Filter filter) {
      return new Plan.Filter(input, positions.apply(Exprs.and(filter.terms())));
    }
    if (node instanceof Sort sort) {
      return new Plan.Sort(input, Calls.map(sort.keys(), positions));
    }
    if (node instanceof Limit limit) {
      return new Plan.Limit(input, limit.offset(), limit.count());
    }
    if (node instanceof Window window) {
      return new Plan.Window(
          input,
          Lists.map(window.partition(), positions),
          Calls.map(window.order(), positions),
          Lists.map(window.calls(), call -> Calls.map(call.value(), positions)));
    }
    Node.Sample sample = (Node.Sample) node;
    return new Plan.Sample(input, sample.fraction(), sample.seed());
  }

  private static Lowered aggregate(Aggregate aggregate, Lowered input) {
    UnaryOperator<Expr> positions = input.positions();
    GroupingSets sets = aggregate.sets();
    return new Lowered(
        new Plan.Aggregate(
            input.plan(),
            Lists.map(aggregate.keys(), positions),
            Lists.map(aggregate.calls(), call -> Calls.map(call.value(), positions)),
            sets == null
                ? List.of()
                : Lists.map(sets.members(), set -> Lists.map(set, aggregate.keys()::indexOf))),
        aggregate.columns());
  }

  private static Lowered unnest(Unnest unnest, Lowered input, ColumnSet needed) {
    List<Integer> kept = Lowered.indexes(input.layout(), needed);
    return new Lowered(
        new Plan.Unnest(
            input.plan(),
            kept,
            Lists.map(unnest.expressions(), input.positions()),
            unnest.position() != null,
            unnest.keepEmpty()),
        Lists.concat(Lists.map(kept, input.layout()::get), unnest.defined()));
  }
}
