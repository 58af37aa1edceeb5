package dev.parquetjdbc.engine.aggregate;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.function.FunctionInfo;
import dev.parquetjdbc.engine.plan.SortKey;
import java.util.List;

/**
 * Every aggregate function, by name.
 *
 * <p>Names and argument order are DuckDB's, so {@code percentile_cont(p) WITHIN GROUP (ORDER BY x)}
 * is {@code quantile_cont(x, p)}. {@code count} with no argument counts rows. For the planner there
 * are also {@code sum0} (0 instead of NULL) and {@code single_value} (an error on a second row).
 */
public final class AggregateFunctions {
  private AggregateFunctions() {}

  public static List<FunctionInfo> all() {
    throw new UnsupportedOperationException();
  }

  /**
   * Types a call, or throws a FaultException that says why not. Typing does not need configuring
   * arguments to be literals yet; making an accumulator does. DISTINCT and FILTER are the
   * operator's business.
   */
  public static BoundAggregate bind(String name, List<Expr> arguments, List<SortKey> order) {
    throw new UnsupportedOperationException();
  }
}
