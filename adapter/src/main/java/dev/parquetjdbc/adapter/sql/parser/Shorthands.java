package dev.parquetjdbc.adapter.sql.parser;

import java.util.ArrayList;
import dev.parquetjdbc.vectors.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;
import dev.parquetjdbc.adapter.sql.algebra.Operation;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Calls whose arguments are not plain values, as calls of the engine's functions. */
final class Shorthands {
  private Shorthands() {}

  static SqlNode invoke(Form.Invocation function, boolean withinGroup, List<SqlNode> arguments, SqlParserPos at) {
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
    if (arguments.size() == 2 && name.equals("struct_extract")) {
      return Call.of(Operation.Special.SUBSCRIPT, at, arguments);
    }
    String unit = arguments.size() == 3 ? bareUnit(arguments.get(0)) : null;
    if (unit == null) {
      return null;
    }
    return switch (name) {
      case "timestampadd", "dateadd" -> Call.named("+", at, arguments.get(2), Intervals.times(arguments.get(1), unit, at));
      case "timestampdiff" -> difference("date_sub", unit, arguments, at);
      case "datediff", "date_diff" -> difference("date_diff", unit, arguments, at);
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

  private static Call difference(String function, String unit, List<SqlNode> arguments, SqlParserPos at) {
    return unit.equals("nanosecond")
        ? Call.named("*", at, difference(function, "microsecond", arguments, at), Literals.integer(1000, at))
        : Call.named(function, at, Literals.string(unit, at), arguments.get(1), arguments.get(2));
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
  private static SqlNode withinGroup(Form.Invocation function, List<SqlNode> arguments, SqlParserPos at) {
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

  /** The operands are the text, the replacement, the start and perhaps the length. */
  static SqlNode overlay(List<SqlNode> operands, SqlParserPos at) {
    SqlNode text = operands.get(0);
    SqlNode start = operands.get(2);
    SqlNode length = operands.size() > 3 ? operands.get(3) : Call.named("length", at, operands.get(1));
    Call one = Literals.integer(1, at);
    Call before = Call.named("substring", at, text, one, Call.named("-", at, start, one));
    Call after = Call.named("substring", at, text, Call.named("+", at, start, length));
    return Call.named("||", at, Call.named("||", at, before, operands.get(1)), after);
  }
}
