package dev.parquetjdbc.adapter.plan.cost;

import dev.parquetjdbc.adapter.plan.tree.Calls;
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
  private final Numbering numbering;
  private final Map<AggregateCall, Column> partials = new LinkedHashMap<>();
  private final List<Named<AggregateCall>> finals = new ArrayList<>();
  private final List<Named<Expr>> results = new ArrayList<>();

  TwoStages(List<Named<AggregateCall>> calls, Numbering numbering) {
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
    DataType type = Calls.plain(first, call.arguments()).type();
    Column partial =
        partials.computeIfAbsent(
            new AggregateCall(first, call.arguments(), false, call.filter(), List.of(), type),
            key -> numbering.column(type));
    Named<AggregateCall> total = numbering.aggregate(second, partial);
    finals.add(total);
    return total.column();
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
