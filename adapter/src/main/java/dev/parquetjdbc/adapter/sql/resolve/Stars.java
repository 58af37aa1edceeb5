package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.parser.Call;
import dev.parquetjdbc.adapter.sql.parser.Errors;
import dev.parquetjdbc.adapter.sql.parser.Form;
import dev.parquetjdbc.adapter.sql.parser.Literals;
import dev.parquetjdbc.engine.expr.Environment;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Simplifier;
import dev.parquetjdbc.engine.function.Functions;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The items of a select list that stand for several columns: stars, COLUMNS and {@code unnest} of a
 * row.
 */
final class Stars {
  private Stars() {}

  /** The columns of any item. */
  static List<Column> expand(SqlNode item, Expressions expressions) {
    if (Call.meaningOf(item) instanceof Form.Star star) {
      return star(star, item, expressions);
    }
    Call columns = findColumns(item);
    if (columns != null) {
      return chosen(columns, expressions).stream()
          .map(
              column ->
                  item == columns
                      ? column
                      : Expressions.computed(
                          column.name(),
                          expressions.item(substitute(item, columns, column)).value()))
          .toList();
    }
    if (Call.meaningOf(item) instanceof Form.Invocation function
        && function.name().equals("unnest")
        && ((Call) item).operandCount() == 1) {
      SqlNode argument = expressions.item(((Call) item).operand(0)).value();
      List<Column> fields = expressions.fieldsOf(argument);
      return fields.isEmpty()
          ? List.of(
              Expressions.computed(
                  Labels.of(item),
                  expressions
                      .item(Call.of(function, item.getParserPosition(), resolved(argument)))
                      .value()))
          : fields;
    }
    return List.of(expressions.item(item));
  }

  private static List<Column> star(Form.Star star, SqlNode use, Expressions expressions) {
    From offered =
        new From(null, expressions.star(star.qualifier(), use))
            .map(column -> column.with(Column.Visibility.NORMAL));
    IdentityHashMap<Column, Column> changes = new IdentityHashMap<>();
    for (SqlNode replacement : star.replaced()) {
      SqlCall as = requireAs(replacement, "REPLACE needs \"value AS column\"");
      Column column = SelectList.named(offered, as.operand(1));
      changes.put(
          column, Expressions.computed(column.name(), expressions.item(as.operand(0)).value()));
    }
    for (SqlNode renaming : star.renamed()) {
      SqlCall as = requireAs(renaming, "RENAME needs \"column AS name\"");
      Column column = SelectList.named(offered, as.operand(0));
      Column current = changes.getOrDefault(column, column);
      changes.put(column, current.with(current.heading().named(SelectList.aliasOf(as))));
    }
    List<Column> columns = new ArrayList<>(offered.columns());
    star.excluded().forEach(name -> columns.remove(SelectList.named(offered, name)));
    columns.replaceAll(column -> changes.getOrDefault(column, column));
    if (columns.isEmpty()) {
      throw Errors.at(use, Fault.SYNTAX, "This * stands for no columns");
    }
    return columns;
  }

  private static SqlCall requireAs(SqlNode node, String problem) {
    if (node.getKind() != SqlKind.AS) {
      throw Errors.at(node, Fault.SYNTAX, "%s", problem);
    }
    return (SqlCall) node;
  }

  private static @Nullable Call findColumns(SqlNode node) {
    if (!(node instanceof Call call)) {
      return null;
    }
    Call found = call.meaning() == Form.Keyword.COLUMNS ? call : null;
    for (int i = 0; found == null && i < call.operandCount(); i++) {
      found = findColumns(call.operand(i));
    }
    return found;
  }

  private static List<Column> chosen(Call columns, Expressions expressions) {
    SqlNode choice = columns.operand(0);
    if (Call.meaningOf(choice) instanceof Form.Star star) {
      return star(star, choice, expressions);
    }
    if (!(Literals.valueOf(choice) instanceof String pattern)) {
      throw Errors.at(
          choice, Fault.UNSUPPORTED, "COLUMNS takes a * or a quoted regular expression");
    }
    List<Column> matches =
        expressions.from().star(List.of()).stream()
            .filter(column -> matches(column.name(), pattern, expressions))
            .toList();
    if (matches.isEmpty()) {
      throw Errors.at(choice, Fault.UNKNOWN_COLUMN, "No column's name matches '%s'", pattern);
    }
    return matches;
  }

  private static SqlNode substitute(SqlNode node, Call columns, Column column) {
    if (node == columns) {
      return resolved(column.value());
    }
    return node instanceof Call call && call.operandCount() > 0
        ? Call.of(
            call.meaning(),
            call.getParserPosition(),
            call.getOperandList().stream()
                .map(operand -> substitute(operand, columns, column))
                .toList())
        : node;
  }

  private static SqlNode resolved(SqlNode value) {
    return Call.of(new Form.Resolved(value), value.getParserPosition());
  }

  private static boolean matches(String name, String pattern, Expressions expressions) {
    Expr test =
        Functions.call(
            "regexp_matches",
            new Expr.Literal(DataType.VARCHAR, name),
            new Expr.Literal(DataType.VARCHAR, pattern));
    Environment anywhere =
        new Environment(
            ZoneOffset.UTC,
            Instant.EPOCH,
            List.of(),
            expressions.surroundings().resolution().cancellation());
    return Expr.Literal.isTrue(Simplifier.simplify(test, anywhere));
  }
}
