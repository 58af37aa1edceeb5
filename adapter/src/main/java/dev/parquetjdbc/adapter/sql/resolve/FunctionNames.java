package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.Names;
import dev.parquetjdbc.adapter.sql.algebra.Operation;
import dev.parquetjdbc.adapter.sql.parser.Call;
import dev.parquetjdbc.engine.aggregate.AggregateFunctions;
import dev.parquetjdbc.engine.function.FunctionInfo;
import dev.parquetjdbc.engine.function.Functions;
import dev.parquetjdbc.engine.window.WindowFunctions;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/** Tells the engine's three kinds of function apart. */
public final class FunctionNames {
  private static final Set<String> AGGREGATES = names(AggregateFunctions.all().stream());
  private static final Set<String> WINDOWS = names(WindowFunctions.all().stream());

  private FunctionNames() {}

  private static Set<String> names(Stream<FunctionInfo> functions) {
    return functions
        .flatMap(function -> function.names().stream())
        .collect(Collectors.toUnmodifiableSet());
  }

  static boolean isAggregate(String name) {
    return AGGREGATES.contains(name);
  }

  static boolean isWindow(String name) {
    return WINDOWS.contains(name);
  }

  static boolean isScalar(String name) {
    return names(Functions.all().stream()).contains(name);
  }

  /** Whether a resolved expression calls a function such as {@code random()}. */
  static boolean isVolatile(SqlNode value) {
    if (!(value instanceof Call call)) {
      return false;
    }
    return call.operandCount() == 0 && call.meaning() instanceof Operation.Named named
        ? isScalar(named.name()) && Functions.isVolatile(named.name())
        : call.getOperandList().stream().anyMatch(FunctionNames::isVolatile);
  }

  public static FaultException unknown(String name) {
    List<String> all =
        Stream.of(names(Functions.all().stream()), AGGREGATES, WINDOWS)
            .flatMap(Set::stream)
            .sorted()
            .toList();
    return Fault.UNKNOWN_FUNCTION.error(
        "Function \"%s\" does not exist%s", name, Names.suggestion(name, all));
  }
}
