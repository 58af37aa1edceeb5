package dev.parquetjdbc.adapter.sql.resolve;

import static java.util.stream.Collectors.joining;

import dev.parquetjdbc.adapter.sql.parser.Call;
import dev.parquetjdbc.adapter.sql.parser.Errors;
import dev.parquetjdbc.adapter.sql.parser.Form;
import dev.parquetjdbc.adapter.sql.parser.Literals;
import dev.parquetjdbc.vectors.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnpivot;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** PIVOT as filtered aggregates, and UNPIVOT as unnested arrays. */
final class Pivots {
  private Pivots() {}

  /** Without {@code groups}, rows are grouped by every column that the cells do not use. */
  static From pivot(SqlPivot pivot, @Nullable List<SqlNode> groups, Surroundings surroundings) {
    From from = Tables.resolve(pivot.query, surroundings);
    Expressions expressions = new Expressions(from, surroundings, List.of());
    List<Column> cells = new ArrayList<>();
    for (SqlNode entry : pivot.inList) {
      List<SqlNode> values = tuple(SqlUtil.stripAs(entry), pivot.axisList.size());
      String name =
          entry.getKind() == SqlKind.AS
              ? SelectList.aliasOf(entry)
              : values.stream().map(Pivots::label).collect(joining("_"));
      for (SqlNode aggregate : pivot.aggList) {
        String suffix =
            aggregate.getKind() == SqlKind.AS
                ? "_" + SelectList.aliasOf(aggregate)
                : pivot.aggList.size() > 1 ? "_" + Labels.of(aggregate) : "";
        cells.add(
            Expressions.computed(
                name + suffix,
                expressions.resolve(filtered(SqlUtil.stripAs(aggregate), pivot.axisList, values))));
      }
    }
    if (cells.isEmpty()) {
      throw Errors.at(
          pivot,
          Fault.SYNTAX,
          "PIVOT needs the values that become columns, as in year IN (2023, 2024)");
    }
    List<Column> keys =
        groups == null
            ? unused(from, cells.stream().map(Column::value).toList())
            : groups.stream().map(name -> SelectList.named(from, name)).toList();
    ResolvedQuery query =
        Selects.query(Stream.concat(keys.stream(), cells.stream()).toList(), from, null);
    ((SqlSelect) query.node()).setGroupBy(Selects.list(keys.stream().map(Column::value).toList()));
    return Tables.alias(surroundings.resolution().read(query), "", List.of());
  }

  private static SqlNode filtered(SqlNode aggregate, List<SqlNode> axes, List<SqlNode> values) {
    SqlParserPos at = aggregate.getParserPosition();
    if (!(Call.meaningOf(aggregate) instanceof Form.Invocation function)
        || !FunctionNames.isAggregate(function.name())) {
      throw Errors.at(at, Fault.SYNTAX, "PIVOT needs an aggregate here");
    }
    SqlNode filter = function.filter();
    for (int i = 0; i < axes.size(); i++) {
      SqlNode test = Call.named("is_not_distinct_from", at, axes.get(i), values.get(i));
      filter = filter == null ? test : Call.named("and", at, filter, test);
    }
    return Call.of(
        new Form.Invocation(
            function.name(), function.distinct(), false, function.order(), filter, null),
        at,
        ((Call) aggregate).getOperandList());
  }

  static From unpivot(SqlUnpivot unpivot, Surroundings surroundings) {
    SqlParserPos at = unpivot.getParserPosition();
    From from = Tables.resolve(unpivot.query, surroundings);
    List<List<SqlNode>> rows =
        unpivot.inList.stream().map(entry -> row(entry, unpivot, from, surroundings)).toList();
    List<SqlNode> names =
        Stream.concat(unpivot.axisList.stream(), unpivot.measureList.stream()).toList();
    List<SqlNode> lists = Generated.transpose(rows, names.size(), at);
    UnnestedItems unnested = new UnnestedItems(surroundings);
    List<Column> columns = new ArrayList<>(unused(from, lists));
    SqlNode anyValue = Literals.bool(unpivot.includeNulls, at);
    for (int i = 0; i < names.size(); i++) {
      SqlNode element = unnested.elementOf(lists.get(i));
      columns.add(Expressions.computed(names.get(i).toString(), element));
      if (i >= unpivot.axisList.size()) {
        anyValue = Call.named("or", at, anyValue, Call.named("is_not_null", at, element));
      }
    }
    return Tables.alias(
        surroundings.resolution().read(Selects.query(columns, unnested.joinTo(from), anyValue)),
        "",
        List.of());
  }

  /** The values of the axes and then of the measures. */
  private static List<SqlNode> row(
      SqlNode entry, SqlUnpivot unpivot, From from, Surroundings surroundings) {
    List<Column> measures =
        tuple(SqlUtil.stripAs(entry), unpivot.measureList.size()).stream()
            .map(name -> SelectList.named(from, name))
            .toList();
    SqlNode name =
        Literals.string(
            measures.stream().map(Column::name).collect(joining("_")), entry.getParserPosition());
    List<SqlNode> axes =
        tuple(
            entry.getKind() == SqlKind.AS ? ((SqlCall) entry).operand(1) : SqlNodeList.of(name),
            unpivot.axisList.size());
    return Stream.concat(
            axes.stream()
                .map(
                    axis ->
                        axis.getKind() == SqlKind.IDENTIFIER
                            ? Literals.string(axis.toString(), axis.getParserPosition())
                            : Expressions.constant(axis, surroundings, "UNPIVOT")),
            measures.stream().map(Column::value))
        .toList();
  }

  private static List<SqlNode> tuple(SqlNode node, int size) {
    SqlNodeList values = (SqlNodeList) node;
    if (values.size() != size) {
      throw Errors.at(
          node, Fault.SYNTAX, "Expected %d values here, and found %d", size, values.size());
    }
    return values;
  }

  private static String label(SqlNode value) {
    return Literals.valueOf(value) instanceof String text ? text : Labels.of(value);
  }

  private static List<Column> unused(From from, List<SqlNode> expressions) {
    Set<Slot> used = Enclosing.slotsOf(expressions);
    return from.star(List.of()).stream()
        .filter(
            column ->
                !(column.value() instanceof ColumnReference reference
                    && used.contains(reference.slot())))
        .toList();
  }
}
