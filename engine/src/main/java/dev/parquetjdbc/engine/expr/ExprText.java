package dev.parquetjdbc.engine.expr;

import java.util.function.IntFunction;

/** Expressions as SQL-like text, for EXPLAIN. */
public final class ExprText {
  private ExprText() {}

  public static String of(Expr expr, IntFunction<String> columnNames) {
    return expr.toString();
  }
}
