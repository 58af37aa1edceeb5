package dev.parquetjdbc.adapter.sql.parser;

import dev.parquetjdbc.adapter.sql.algebra.Operation;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  private static final Map<String, String> LAMBDA_FUNCTIONS =
      Map.of(
          "list_transform",
          "list_transform",
          "array_transform",
          "list_transform",
          "list_apply",
          "list_transform",
          "array_apply",
          "list_transform",
          "list_filter",
          "list_filter",
          "array_filter",
          "list_filter");

  private static final Set<String> JSON_ARRAYS =
      Set.of("json_agg", "jsonb_agg", "json_group_array");
  private static final Set<String> JSON_OBJECTS =
      Set.of("json_object_agg", "jsonb_object_agg", "json_group_object");

  private Shorthands() {}

  static boolean takesLambda(SqlIdentifier function) {
    return LAMBDA_FUNCTIONS.containsKey(Syntax.functionName(function));
  }

  /** {@code [value FOR name IN list IF condition]}. */
  static SqlNode comprehension(
      SqlNode value,
      SqlIdentifier name,
      SqlNode list,
      @Nullable SqlNode condition,
      SqlParserPos at) {
    Form.Lambda lambda = new Form.Lambda(List.of(name));
    SqlNode kept =
        condition == null
            ? list
            : Call.of(
                Form.Invocation.plain("list_filter"), at, list, Call.of(lambda, at, condition));
    return Call.of(Form.Invocation.plain("list_transform"), at, kept, Call.of(lambda, at, value));
  }

  /** A function that is written without parentheses. */
  public static SqlNode bare(String name, SqlParserPos at) {
    return invoke(Form.Invocation.plain(name), false, List.of(), at);
  }

  static SqlNode invoke(
      Form.Invocation function, boolean withinGroup, List<SqlNode> arguments, SqlParserPos at) {
    if (withinGroup) {
      return withinGroup(function, arguments, at);
    }
    if (arguments.size() == 1 && JSON_ARRAYS.contains(function.name())) {
      return collectJson(function, "[", json(arguments.get(0), at), "]", at);
    }
    if (arguments.size() == 2 && JSON_OBJECTS.contains(function.name())) {
      SqlNode key = Call.named("to_json", at, Syntax.cast(arguments.get(0), DataType.VARCHAR, at));
      return collectJson(
          function,
          "{",
          joined(key, Literals.string(":", at), json(arguments.get(1), at)),
          "}",
          at);
    }
    SqlNode shorthand = function.isPlain() ? expand(function.name(), arguments, at) : null;
    return shorthand != null ? shorthand : Call.of(function, at, arguments);
  }

  /** Each member becomes JSON first, so that one which is JSON already is not quoted as text. */
  private static SqlNode collectJson(
      Form.Invocation function, String open, SqlNode member, String close, SqlParserPos at) {
    SqlNode members = Call.of(function.renamed("string_agg"), at, member);
    return Call.named(
        "json", at, joined(Literals.string(open, at), members, Literals.string(close, at)));
  }

  private static SqlNode json(SqlNode value, SqlParserPos at) {
    return Call.named(
        "coalesce", at, Call.named("to_json", at, value), Literals.string("null", at));
  }

  private static SqlNode joined(SqlNode first, SqlNode second, SqlNode third) {
    SqlParserPos at = second.getParserPosition();
    return Call.named("||", at, Call.named("||", at, first, second), third);
  }

  private static @Nullable SqlNode expand(String name, List<SqlNode> arguments, SqlParserPos at) {
    if (LAMBDA_FUNCTIONS.containsKey(name)) {
      return Call.of(Form.Invocation.plain(LAMBDA_FUNCTIONS.get(name)), at, arguments);
    }
    if (name.equals("generate_subscripts")
        && arguments.size() == 2
        && Integer.valueOf(1).equals(Literals.valueOf(arguments.get(1)))) {
      SqlNode positions =
          Call.named(
              "generate_series", at, arguments.get(1), Call.named("length", at, arguments.get(0)));
      return Call.of(Form.Invocation.plain("unnest"), at, positions);
    }
    if (name.equals("regexp_split_to_table")) {
      return Call.of(
          Form.Invocation.plain("unnest"), at, Call.named("regexp_split_to_array", at, arguments));
    }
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
