package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.Source;
import dev.parquetjdbc.adapter.sql.algebra.Aggregation;
import dev.parquetjdbc.adapter.sql.algebra.Operation;
import dev.parquetjdbc.adapter.sql.parser.Call;
import dev.parquetjdbc.adapter.sql.parser.Form;
import dev.parquetjdbc.adapter.sql.parser.Literals;
import dev.parquetjdbc.adapter.sql.parser.Syntax;
import dev.parquetjdbc.vectors.DataType;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** SHOW TABLES, DESCRIBE and SUMMARIZE, as tables. */
final class Inspections {
  private static final SqlParserPos NOWHERE = SqlParserPos.ZERO;

  private Inspections() {}

  static From showTables(Surroundings surroundings) {
    List<Call> names =
        surroundings.resolution().sources().names().stream()
            .map(NamedSource::spell)
            .sorted()
            .map(Inspections::text)
            .toList();
    SqlNode list =
        Syntax.cast(Call.named("array", NOWHERE, names), DataType.array(DataType.VARCHAR), NOWHERE);
    return surroundings
        .resolution()
        .read(
            new Definition.Unnest(Selects.select(List.of(list), From.nothing()), false),
            Selects.headings("name"));
  }

  static From describe(SqlNode subject, Surroundings surroundings) {
    Resolution resolution = surroundings.resolution();
    boolean named =
        subject instanceof SqlIdentifier
            ? Tables.withItem(subject, surroundings) == null
            : isFile(subject);
    if (named && NamedSource.find(subject, surroundings).source() instanceof Source.Stored stored) {
      Source description =
          new Source.Stored(stored.reference(), resolution.sources().describe(stored.reference()));
      return new NamedSource(description, "", "describe", subject).read(resolution);
    }
    From from = Tables.resolve(subject, surroundings);
    From none =
        resolution.read(Selects.query(from.star(List.of()), from, Literals.bool(false, NOWHERE)));
    List<List<SqlNode>> rows =
        none.columns().stream()
            .map(column -> List.<SqlNode>of(text(column.name()), typeOf(column)))
            .toList();
    return Generated.rows(
        rows, none, Selects.headings("column_name", "column_type"), NOWHERE, surroundings);
  }

  private static boolean isFile(SqlNode subject) {
    return Literals.valueOf(subject) != null
        || (Call.meaningOf(subject) instanceof Form.TableFunction function
            && !Generated.isListFunction(function.name()));
  }

  static From summarize(From from, Surroundings surroundings) {
    List<Heading> headings =
        Selects.headings(
            "column_name", "column_type", "count", "nulls", "distinct_count", "min", "max", "avg");
    return Generated.rows(
        from.star(List.of()).stream().map(Inspections::summary).toList(),
        from,
        headings,
        NOWHERE,
        surroundings);
  }

  private static List<SqlNode> summary(Column column) {
    SqlNode value = column.value();
    Call rows = Selects.aggregate("count");
    return List.of(
        text(column.name()),
        typeOf(column),
        rows,
        Call.named("-", NOWHERE, rows, Selects.aggregate("count", value)),
        Call.of(new Aggregation("count", true, List.of(), false), NOWHERE, value),
        Syntax.cast(Selects.aggregate("min", value), DataType.VARCHAR, NOWHERE),
        Syntax.cast(Selects.aggregate("max", value), DataType.VARCHAR, NOWHERE),
        Selects.aggregate("avg", Call.of(Operation.Special.NUMBER_OR_NULL, NOWHERE, value)));
  }

  private static Call typeOf(Column column) {
    return Call.of(
        Operation.Special.TYPE_NAME, NOWHERE, Selects.aggregate("any_value", column.value()));
  }

  private static Call text(String text) {
    return Literals.string(text, NOWHERE);
  }
}
