package dev.parquetjdbc.engine.function;

import dev.parquetjdbc.engine.expr.Expr;
import java.util.List;

/**
 * Every scalar function, by name.
 *
 * <p>Operators and special forms are functions too: {@code + - * / // % || = <> < <= > >=} ({@code
 * -} also with one operand), {@code not}, {@code and} and {@code or} (any number of operands),
 * {@code is_null}, {@code is_not_null}, {@code is_distinct_from}, {@code is_not_distinct_from},
 * {@code case(when, then, ..., else)}, {@code coalesce}, {@code like} and {@code ilike} (text,
 * pattern[, escape]), {@code field(row, index from 0)}, {@code row(...)}, {@code array(...)},
 * {@code map_of(key, value, ...)} and {@code element_at(array or map, index or key)}. The rest have
 * DuckDB's names and argument order.
 */
public final class Functions {
  private Functions() {}

  public static List<FunctionInfo> all() {
    throw new UnsupportedOperationException();
  }

  /**
   * Types a call and casts its arguments as needed, or throws a FaultException that says why not.
   * Given arguments that it has already cast, it returns the same type. A VARCHAR literal or
   * parameter adapts to whatever type is wanted, as an untyped literal does in PostgreSQL.
   */
  public static Expr call(String name, List<Expr> arguments) {
    throw new UnsupportedOperationException();
  }

  public static Expr call(String name, Expr... arguments) {
    return call(name, List.of(arguments));
  }
}
