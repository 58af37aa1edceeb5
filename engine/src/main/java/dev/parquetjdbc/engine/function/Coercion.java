package dev.parquetjdbc.engine.function;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.vectors.DataType;
import org.jspecify.annotations.Nullable;

/** Which types convert to which, and what type several meet in. */
public final class Coercion {
  private Coercion() {}

  /** The type of a UNION or CASE over both, and in which they compare; null if there is none. */
  public static @Nullable DataType commonType(DataType left, DataType right) {
    throw new UnsupportedOperationException();
  }

  /** Whether an explicit CAST is allowed. Nested types convert by position. */
  public static boolean canCast(DataType from, DataType to) {
    throw new UnsupportedOperationException();
  }

  /** The expression itself if it has the type already, else a cast of it. */
  public static Expr cast(Expr expr, DataType type) {
    return expr.type().equals(type) ? expr : new Expr.Cast(expr, type, false);
  }
}
