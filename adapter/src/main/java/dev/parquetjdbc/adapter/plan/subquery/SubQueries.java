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
import dev.parquetjdbc.adapter.plan.tree.Relation;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Call;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.expr.Expr.Literal;
import dev.parquetjdbc.engine.function.Functions;
import dev.parquetjdbc.engine.plan.AggregateCall;
import dev.parquetjdbc.engine.plan.JoinKey;
import dev.parquetjdbc.engine.plan.JoinKind;
import dev.parquetjdbc.vectors.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Joins sub-queries, one after another, to the rows of the query that holds them. */
public final class SubQueries {
  private final Numbering numbering;
  private Node rows;

  public SubQueries(Node rows, Numbering numbering) {
    this.rows = rows;
    this.numbering = numbering;
  }

  /** The rows, with the columns that the expressions returned so far use. */
  public Node rows() {
    return rows;
  }

  public void filter(List<Expr> terms) {
    rows = Filter.of(rows, terms);
  }

  /** Puts an operator on top of the rows. */
  public void add(UnaryOperator<Node> operator) {
    rows = operator.apply(rows);
  }

  /** Joins a tree that may use the rows' columns. The kind is INNER, LEFT, SEMI or ANTI. */
  public void lateral(JoinKind kind, Node query) {
    if (kind == JoinKind.LEFT
        && query instanceof Unnest unnest
        && Trees.hasOneRow(unnest.input())) {
      rows = new Unnest(graft(unnest.input()), unnest.lists(), unnest.position(), true);
      return;
    }
    boolean needsNoPadding =
        kind == JoinKind.INNER || (kind == JoinKind.LEFT && Trees.hasOneRow(query));
    rows = needsNoPadding ? graft(query) : independent(query).join(kind, List.of());
  }

  private Independent independent(Node query) {
    return Independent.of(rows, query, numbering);
  }

  /** An inner join. What works row by row on the query's only row can work on the joined rows. */
  private Node graft(Node query) {
    if (Trees.isOneEmptyRow(query)) {
      return rows;
    }
    if (!Lists.any(Trees.outerColumns(query), ColumnSet.of(rows)::contains)) {
      return new Join(JoinKind.INNER, rows, query, List.of());
    }
    return graftCorrelated(query);
  }

  private Node graftCorrelated(Node query) {
    if (query instanceof Compute || query instanceof Filter || query instanceof Unnest) {
      return ((Unary) query).over(graft(((Unary) query).input()));
    }
    return query instanceof Aggregate aggregate && aggregate.isScalar()
        ? PerGroup.scalarAggregate(aggregate, this::independent, numbering)
        : independent(query).join(JoinKind.INNER, List.of());
  }

  /**
   * The value in the query's only row, or NULL. A second row is an error where the value is used.
   */
  public Expr scalar(Relation query) {
    Column value = query.columns().get(0);
    if (Trees.hasAtMostOneRow(query.node())) {
      lateral(JoinKind.LEFT, query.node());
      return value;
    }
    List<Column> results =
        aggregate(
            query.node(),
            List.of(numbering.aggregate("any_value", value), numbering.aggregate("count")));
    return new Call("single_row", List.copyOf(results), value.type());
  }

  /** The element from each of the query's rows. */
  public Expr array(Node query, Expr element) {
    Column list = aggregate(query, List.of(numbering.aggregate("list", element))).get(0);
    return new Call("coalesce", List.of(list, new Literal(list.type(), List.of())), list.type());
  }

  private List<Column> aggregate(Node query, List<Named<AggregateCall>> calls) {
    rows = graft(new Aggregate(query, List.of(), calls));
    return Named.columns(calls);
  }

  /**
   * Keeps the rows for which some row of the query passes the terms, or else for which none does.
   */
  public void keepIfExists(Node query, List<Expr> terms, boolean wanted) {
    rows = forExistence(query, terms).join(wanted ? JoinKind.SEMI : JoinKind.ANTI, List.of());
  }

  /** Whether some row of the query passes the terms; never NULL. */
  public Expr exists(Node query, List<Expr> terms) {
    Independent sides = forExistence(query, terms);
    ColumnSet left = ColumnSet.of(sides.left());
    ColumnSet right = ColumnSet.of(sides.right());
    List<Named<Expr>> computed = new ArrayList<>();
    List<Column> keys = new ArrayList<>();
    List<Expr> equalities = new ArrayList<>();
    for (Expr term : sides.terms()) {
      JoinKey key = Exprs.key(term, left, right);
      if (key == null) {
        return mark(sides, List.of());
      }
      Column column = numbering.columnFor(key.right(), computed);
      keys.add(column);
      equalities.add(Exprs.equality(new JoinKey(key.left(), column, key.nullsMatch())));
    }
    // Unlike a MARK join, an outer join to the distinct keys may keep either side in memory.
    Node input = Compute.of(sides.right(), computed);
    Node distinct = keys.isEmpty() ? input : new Aggregate(input, Lists.distinct(keys), List.of());
    Named<Expr> found = numbering.name(Literal.TRUE);
    rows = new Join(JoinKind.LEFT, sides.left(), new Compute(distinct, List.of(found)), equalities);
    return Functions.call("is_not_null", found.column());
  }

  private Independent forExistence(Node query, List<Expr> terms) {
    Node bare = terms.isEmpty() ? withoutValues(query) : query;
    Independent sides = independent(bare);
    List<Expr> all = Lists.concat(sides.terms(), terms);
    Node right =
        all.isEmpty() ? new Limit(sides.right(), Exprs.bigint(0), Exprs.bigint(1)) : sides.right();
    return new Independent(sides.left(), right, all);
  }

  /** A tree that has rows exactly when this one has. */
  private static Node withoutValues(Node query) {
    boolean irrelevant =
        query instanceof Compute
            || query instanceof Sort
            || query instanceof Window
            || (query instanceof Aggregate groups && !groups.isScalar() && groups.sets() == null)
            || (query instanceof Limit limit
                && limit.offset().equals(Exprs.bigint(0))
                && limit.count() instanceof Literal count
                && count.value() instanceof Long number
                && number > 0);
    return irrelevant ? withoutValues(((Unary) query).input()) : query;
  }

  /** The three-valued OR, over the query's rows, of the AND of the comparisons. */
  public Expr some(Node query, List<Expr> comparisons) {
    return isOrdering(comparisons, query)
        ? someByExtremes(query, (Call) comparisons.get(0))
        : mark(independent(query), comparisons);
  }

  /** Whether there is one comparison, not {@code =}, of an outer value with one of the query's. */
  public static boolean isOrdering(List<Expr> comparisons, Node query) {
    Expr comparison = comparisons.get(0);
    return comparisons.size() == 1
        && !ColumnSet.of(query).touches(comparison.operands().get(0))
        && Effects.isComparison(comparison)
        && !comparison.isCall("=")
        && !comparison.operands().get(1).type().isNested()
        && ColumnSet.of(query).covers(comparison.operands().get(1));
  }

  /** If any value satisfies such a comparison, the least or the greatest does. */
  private Expr someByExtremes(Node query, Call comparison) {
    Expr own = comparison.operands().get(0);
    Expr theirs = comparison.operands().get(1);
    List<Column> results =
        aggregate(
            query,
            List.of(
                numbering.aggregate("min", theirs),
                numbering.aggregate("max", theirs),
                numbering.aggregate("count"),
                numbering.aggregate("count", theirs)));
    Expr satisfied =
        Exprs.or(
            List.of(
                Exprs.test(comparison.name(), own, results.get(0)),
                Exprs.test(comparison.name(), own, results.get(1))));
    Expr unknownIfAnyNull =
        Exprs.and(
            List.of(
                Exprs.test(">", results.get(2), results.get(3)), Exprs.nullOf(DataType.BOOLEAN)));
    return Exprs.and(
        List.of(
            Exprs.test(">", results.get(2), Exprs.bigint(0)),
            Exprs.or(List.of(satisfied, unknownIfAnyNull))));
  }

  /** A MARK join in which only the comparisons can be unknown: a correlation holds or does not. */
  private Expr mark(Independent sides, List<Expr> comparisons) {
    ColumnSet left = ColumnSet.of(sides.left());
    ColumnSet right = ColumnSet.of(sides.right());
    List<Expr> terms = new ArrayList<>();
    List<Expr> rightTerms = new ArrayList<>();
    for (Expr term : sides.terms()) {
      JoinKey key = Exprs.key(term, left, right);
      if (key == null) {
        terms.add(Exprs.isTrue(term));
        continue;
      }
      terms.add(Exprs.test(Exprs.SAME, key.left(), key.right()));
      if (!key.nullsMatch()) {
        rightTerms.add(Functions.call("is_not_null", key.right()));
      }
    }
    terms.addAll(comparisons);
    Column mark = numbering.column(DataType.BOOLEAN);
    rows = new Join(JoinKind.MARK, sides.left(), Filter.of(sides.right(), rightTerms), terms, mark);
    return mark;
  }
}
