package dev.parquetjdbc.adapter.sql.parser;

import dev.parquetjdbc.adapter.sql.Names;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** JDBC's escapes for literals and functions. A function not named here keeps its usual meaning. */
final class Escapes {
  private static final Map<String, String> RENAMED =
      Map.ofEntries(
          Map.entry("char", "chr"),
          Map.entry("curdate", "current_date"),
          Map.entry("curtime", "current_time"),
          Map.entry("lcase", "lower"),
          Map.entry("log", "ln"),
          Map.entry("truncate", "trunc"),
          Map.entry("ucase", "upper"));

  private Escapes() {}

  static SqlNode apply(SqlIdentifier escape, SqlNode body) {
    return switch (Names.fold(escape.getSimple())) {
      case "d" -> Literals.typed(DataType.DATE, body);
      case "t" -> Literals.typed(DataType.TIME, body);
      case "ts" -> Literals.typed(DataType.TIMESTAMP, body);
      case "fn" ->
          Call.meaningOf(body) instanceof Form.Invocation function
              ? function(function, (Call) body)
              : body;
      default ->
          throw Errors.at(escape, Fault.SYNTAX, "There is no escape {%s}", escape.getSimple());
    };
  }

  private static SqlNode function(Form.Invocation function, Call call) {
    List<SqlNode> arguments = call.getOperandList();
    SqlParserPos at = call.getParserPosition();
    String renamed = RENAMED.get(function.name());
    if (renamed != null) {
      return Call.of(Form.Invocation.plain(renamed), at, arguments);
    }
    return switch (function.name() + "/" + arguments.size()) {
      case "char_length/2", "character_length/2" ->
          Call.named(
              arguments.get(1).toString().equalsIgnoreCase("octets") ? "octet_length" : "length",
              at,
              arguments.get(0));
      case "concat/2" -> Call.named("||", at, arguments);
      case "dayofweek/1" -> Call.named("+", at, call, Literals.integer(1, at));
      case "insert/4" ->
          Call.named(
              "overlay",
              at,
              arguments.get(0),
              arguments.get(3),
              arguments.get(1),
              arguments.get(2));
      case "length/1" -> Call.named("length", at, Call.named("rtrim", at, arguments));
      case "locate/2" -> Call.named("strpos", at, arguments.get(1), arguments.get(0));
      case "locate/3" ->
          Call.named("strpos", at, arguments.get(1), arguments.get(0), arguments.get(2));
      case "rand/0", "rand/1" -> Call.named("random", at);
      case "space/1" -> Call.named("repeat", at, Literals.string(" ", at), arguments.get(0));
      default -> call;
    };
  }
}
