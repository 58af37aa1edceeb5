package dev.parquetjdbc.adapter.plan.cost;

import dev.parquetjdbc.adapter.plan.tree.Calls;
import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Exprs;
import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Numbering;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.function.Coercion;
import dev.parquetjdbc.engine.function.Functions;
import dev.parquetjdbc.engine.plan.AggregateCall;
import dev.parquetjdbc.vectors.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An aggregate's calls, each split into a partial call and a final one over the partial results.
 */
final class TwoStages {
  private final ColumnSet early;
  private final Numbering numbering;
  private final Map<AggregateCall, Column> partials = new LinkedHashMap<>();
  private final List<Named<AggregateCall>> finals = new ArrayList<>();
  private final List<Named<Expr>> results = new ArrayList<>();

  /** A FILTER goes with the partial call if it needs only the {@code early} columns. */
  TwoStages(List<Named<AggregateCall>> calls, ColumnSet early, Numbering numbering) {
    this.early = early;
    this.numbering = numbering;
    for (Named<AggregateCall> call : calls) {
      Expr value = Coercion.cast(split(call.value()), call.column().type());
      results.add(new Named<>(call.column(), value));
    }
  }

  static boolean canSplit(AggregateCall call) {
    return Calls.ignoresOrder(call)
        && !call.distinct()
        && (!call.name().equals("avg") || call.arguments().get(0).type().isNumeric());
  }

  private Expr split(AggregateCall call) {
    return switch (call.name()) {
      case "count" -> stages(call, "count", "sum0");
      case "avg" ->
          Functions.call(
              "/",
              Coercion.cast(stages(call, "sum", "sum"), DataType.DOUBLE),
              Functions.call("nullif", stages(call, "count", "sum0"), Exprs.bigint(0)));
      default -> stages(call, call.name(), call.name());
    };
  }

  private Column stages(AggregateCall call, String first, String second) {
    boolean filtersEarly = early.covers(call.filter());
    AggregateCall partialCall = Calls.plain(first, call.arguments());
    Column partial =
        partials.computeIfAbsent(
            filtersEarly
                ? Calls.filtered(partialCall, call.arguments(), call.filter())
                : partialCall,
            key -> numbering.column(key.type()));
    AggregateCall total = Calls.plain(second, List.of(partial));
    Column result = numbering.column(total.type());
    finals.add(
        new Named<>(
            result,
            filtersEarly ? total : Calls.filtered(total, total.arguments(), call.filter())));
    return result;
  }

  Node partial(Node input, List<Column> keys) {
    List<Named<AggregateCall>> calls = new ArrayList<>();
    partials.forEach((call, column) -> calls.add(new Named<>(column, call)));
    return new Aggregate(input, keys, calls);
  }

  /** What the original returns, from an input that has the partial results. */
  Node complete(Aggregate original, Node input) {
    return Compute.of(new Aggregate(input, original.keys(), finals, original.sets()), results);
  }
}
