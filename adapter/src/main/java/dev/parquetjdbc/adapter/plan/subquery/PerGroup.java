package dev.parquetjdbc.adapter.plan.subquery;

import dev.parquetjdbc.adapter.plan.tree.Calls;
import dev.parquetjdbc.adapter.plan.tree.Exprs;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Node.Filter;
import dev.parquetjdbc.adapter.plan.tree.Node.Limit;
import dev.parquetjdbc.adapter.plan.tree.Node.Sort;
import dev.parquetjdbc.adapter.plan.tree.Node.Window;
import dev.parquetjdbc.adapter.plan.tree.Numbering;
import dev.parquetjdbc.adapter.plan.tree.Terms;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.expr.Expr.Literal;
import dev.parquetjdbc.engine.function.Functions;
import dev.parquetjdbc.engine.plan.AggregateCall;
import dev.parquetjdbc.engine.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Operators made to run once for each combination of some keys. */
final class PerGroup {
  private PerGroup() {}

  static Node window(Window window, Node input, List<Column> keys) {
    return new Window(
        input, Lists.concat(keys, window.partition()), window.order(), window.calls());
  }

  static Node limit(Limit limit, Node input, List<Column> keys, Numbering numbering) {
    Window numbered =
        input instanceof Sort sort
            ? numbering.rowNumbers(sort.input(), keys, sort.keys())
            : numbering.rowNumbers(input, keys, List.of());
    Column number = numbered.defined().get(0);
    Expr offset = Exprs.orZero(limit.offset());
    Expr position =
        limit.offset().equals(Exprs.bigint(0)) ? number : Functions.call("-", number, offset);
    Expr withinCount =
        Exprs.or(
            List.of(
                Functions.call("is_null", limit.count()),
                Functions.call("<=", position, limit.count())));
    return Filter.of(
        numbered,
        Terms.of(Exprs.and(List.of(Exprs.test(">", position, Exprs.bigint(0)), withinCount))));
  }

  /**
   * Gives every left row the value of a scalar aggregate, from the groups that {@code grouping}
   * makes of it. A row without a group gets what the aggregate makes of no rows.
   */
  static Node scalarAggregate(
      Aggregate aggregate, Function<Aggregate, Independent> grouping, Numbering numbering) {
    List<Named<AggregateCall>> calls = new ArrayList<>();
    List<Named<Expr>> counts = new ArrayList<>();
    for (Named<AggregateCall> call : aggregate.calls()) {
      if (Calls.startsAtZero(call.value())) {
        Column nullable = numbering.like(call.column());
        calls.add(new Named<>(nullable, call.value()));
        counts.add(new Named<>(call.column(), Exprs.orZero(nullable)));
      } else {
        calls.add(call);
      }
    }
    // A constant key makes it an ordinary aggregate, which has no row for no input.
    Named<Expr> key = numbering.name(Literal.TRUE);
    Aggregate grouped =
        new Aggregate(new Compute(aggregate.input(), List.of(key)), List.of(key.column()), calls);
    return Compute.of(grouping.apply(grouped).join(JoinKind.LEFT, List.of()), counts);
  }
}
