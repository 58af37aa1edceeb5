package dev.parquetjdbc.engine.window;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.function.FunctionInfo;
import dev.parquetjdbc.vectors.DataType;
import java.util.List;

/** The functions that exist only with OVER. Every aggregate function may take OVER too. */
public final class WindowFunctions {
  private WindowFunctions() {}

  public static List<FunctionInfo> all() {
    throw new UnsupportedOperationException();
  }

  /**
   * The type of a call of a window or aggregate function; throws a FaultException if it has none.
   */
  public static DataType type(String name, List<Expr> arguments) {
    throw new UnsupportedOperationException();
  }
}
