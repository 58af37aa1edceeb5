package dev.parquetjdbc.adapter.sql.parser;

import dev.parquetjdbc.adapter.sql.algebra.Operation;
import dev.parquetjdbc.vectors.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Calls whose arguments are not plain values, as calls of the engine's functions. */
public final class Shorthands {
  /** What clients ask of a server. There are no users and no catalogs. */
  private static final Map<String, String> CONSTANTS =
      Map.of(
          "user",
          "",
          "current_user",
          "",
          "session_user",
          "",
          "database",
          "",
          "current_database",
          "",
          "current_catalog",
          "",
          "version",
          "Parquet JDBC");

  private Shorthands() {}

  /** A function that is written without parentheses. */
  public static SqlNode bare(String name, SqlParserPos at) {
    return invoke(Form.Invocation.plain(name), false, List.of(), at);
  }

  static SqlNode invoke(
      Form.Invocation function, boolean withinGroup, List<SqlNode> arguments, SqlParserPos at) {
    if (withinGroup) {
      return withinGroup(function, arguments, at);
    }
    SqlNode shorthand = function.isPlain() ? expand(function.name(), arguments, at) : null;
    return shorthand != null ? shorthand : Call.of(function, at, arguments);
  }

  private static @Nullable SqlNode expand(String name, List<SqlNode> arguments, SqlParserPos at) {
    if (name.equals("struct_pack")) {
      return structPack(arguments, at);
    }
    if (arguments.size() == 1 && name.equals("typeof")) {
      return Call.of(Operation.Special.TYPE_NAME, at, arguments);
    }
    if (arguments.isEmpty() && CONSTANTS.containsKey(name)) {
      return Literals.string(CONSTANTS.get(name), at);
    }
    String unit = arguments.size() == 3 ? bareUnit(arguments.get(0)) : null;
    if (unit == null) {
      return null;
    }
    List<SqlNode> operands = List.of(Literals.string(unit, at), arguments.get(1), arguments.get(2));
    return switch (name) {
      case "timestampadd", "dateadd" -> Call.named("timestampadd", at, operands);
      case "timestampdiff", "datediff", "date_diff" -> Call.named(name, at, operands);
      default -> null;
    };
  }

  private static @Nullable String bareUnit(SqlNode argument) {
    if (argument instanceof SqlIdentifier word && word.isSimple()) {
      String unit = Intervals.unit(word.getSimple());
      return Intervals.isUnit(unit) || unit.equals("nanosecond") ? unit : null;
    }
    return null;
  }

  private static SqlNode structPack(List<SqlNode> arguments, SqlParserPos at) {
    List<SqlNode> pairs = new ArrayList<>();
    for (SqlNode argument : arguments) {
      boolean named = argument.getKind() == SqlKind.AS;
      pairs.add(named ? ((SqlCall) argument).operand(1) : argument);
      pairs.add(named ? ((SqlCall) argument).operand(0) : argument);
    }
    return Syntax.struct(pairs, at);
  }

  /** For a percentile or mode, the key of WITHIN GROUP is the value. */
  private static SqlNode withinGroup(
      Form.Invocation function, List<SqlNode> arguments, SqlParserPos at) {
    String name = function.name().replace("percentile_", "quantile_");
    if (!name.startsWith("quantile_") && !name.equals("mode")) {
      return Call.of(function, at, arguments);
    }
    if (function.order().size() != 1) {
      throw Errors.at(at, Fault.SYNTAX, "%s takes one ORDER BY key", function.name());
    }
    List<SqlNode> operands = new ArrayList<>(arguments);
    operands.add(0, OrderItem.of(function.order().get(0)).value());
    return Call.of(function.renamed(name), at, operands);
  }
}
