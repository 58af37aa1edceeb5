package dev.parquetjdbc.engine.window;

import dev.parquetjdbc.engine.aggregate.AggregateFunctions;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.function.FunctionInfo;
import dev.parquetjdbc.vectors.DataType;
import java.util.Arrays;
import java.util.List;

/** The functions that exist only with OVER. Every aggregate function may take OVER too. */
public final class WindowFunctions {
  private WindowFunctions() {}

  public static List<FunctionInfo> all() {
    return Arrays.stream(WindowFunction.values()).map(WindowFunction::info).toList();
  }

  /**
   * The type of a call of a window or aggregate function; throws a FaultException if it has none.
   */
  public static DataType type(String name, List<Expr> arguments) {
    WindowFunction function = WindowFunction.named(name);
    return function == null
        ? AggregateFunctions.bind(name, arguments, List.of()).type()
        : function.type(arguments);
  }
}
