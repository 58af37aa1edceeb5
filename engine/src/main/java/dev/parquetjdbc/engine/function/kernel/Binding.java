package dev.parquetjdbc.engine.function.kernel;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.function.Functions;
import org.jspecify.annotations.Nullable;

/**
 * A typed call.
 *
 * @param kernel null if the call was rewritten as other functions, or is a special form whose
 *     operands are evaluated only as needed
 */
public record Binding(Expr expr, @Nullable Kernel kernel, Nulls nulls) {
  /** A call that means the same as another expression. */
  public static Binding to(Expr expr) {
    return new Binding(expr, null, Nulls.SEEN);
  }

  /** A call that means the same as a call of another function. */
  public static Binding to(String name, Expr... arguments) {
    return to(Functions.call(name, arguments));
  }
}
