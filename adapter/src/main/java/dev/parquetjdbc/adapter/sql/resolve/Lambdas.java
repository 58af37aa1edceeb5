package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.algebra.Aggregation;
import dev.parquetjdbc.adapter.sql.algebra.Direction;
import dev.parquetjdbc.adapter.sql.parser.Call;
import dev.parquetjdbc.adapter.sql.parser.Errors;
import dev.parquetjdbc.adapter.sql.parser.Form;
import dev.parquetjdbc.adapter.sql.parser.Literals;
import dev.parquetjdbc.vectors.Fault;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * {@code list_transform} and {@code list_filter}, as sub-queries that unnest the list and collect
 * it again.
 */
final class Lambdas {
  private static final List<Direction> ASCENDING = List.of(new Direction(false, false));

  private Lambdas() {}

  static SqlNode apply(String function, Call call, Expressions outside) {
    SqlParserPos at = call.getParserPosition();
    SqlNode list = outside.resolve(call.<SqlNode>operand(0));
    if (Call.hasWindow(list)) {
      throw Errors.at(
          at,
          Fault.UNSUPPORTED,
          "A window function cannot be used in %s; compute it in a sub-query",
          function);
    }
    Enclosing row = outside.surroundings().enclose(outside.from());
    SqlNode query =
        query(
            function.equals("list_filter"),
            row.capture(list),
            call.operand(1),
            outside.surroundings().inside(row));
    SqlNode collected =
        Call.of(
            new Closure.Subquery(Form.Subquery.Kind.SCALAR, "", query, row.slots()),
            at,
            row.operands(List.of()));
    return Call.named(
        "case",
        at,
        Call.named("is_not_null", at, list),
        Call.named("coalesce", at, collected, Call.named("array", at)),
        Literals.nothing(at));
  }

  private static SqlNode query(
      boolean filters, SqlNode list, Call lambda, Surroundings surroundings) {
    List<SqlNode> parameters = ((Form.Lambda) lambda.meaning()).parameters();
    if (parameters.size() > 2) {
      throw Errors.at(lambda, Fault.SYNTAX, "A lambda takes an element, and perhaps its position");
    }
    From elements =
        surroundings
            .resolution()
            .read(
                new Definition.Unnest(Selects.select(List.of(list), From.nothing()), true),
                Selects.headings(
                    parameters.get(0).toString(),
                    parameters.size() > 1 ? parameters.get(1).toString() : ""));
    SqlNode body =
        new Expressions(elements, surroundings, List.of()).plain(lambda.operand(0), "a lambda");
    SqlNode element = elements.values().get(0);
    SqlNode position = elements.values().get(1);
    SqlNode collected =
        Call.of(
            new Aggregation("list", false, ASCENDING, filters),
            lambda.getParserPosition(),
            filters
                ? List.of(element, position, Expressions.condition(body))
                : List.of(body, position));
    return Selects.select(List.of(collected), elements);
  }
}
