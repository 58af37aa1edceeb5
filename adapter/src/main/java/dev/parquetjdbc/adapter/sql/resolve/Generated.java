package dev.parquetjdbc.adapter.sql.resolve;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.adapter.sql.algebra.Direction;
import dev.parquetjdbc.adapter.sql.parser.Call;
import dev.parquetjdbc.adapter.sql.parser.Errors;
import dev.parquetjdbc.adapter.sql.parser.Form;
import dev.parquetjdbc.adapter.sql.parser.Literals;
import dev.parquetjdbc.adapter.sql.parser.Syntax;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Tables whose rows are made by expressions: VALUES, UNNEST, series and samples. */
final class Generated {
  private static final Set<String> LIST_FUNCTIONS = Set.of("unnest", "range", "generate_series");

  private Generated() {}

  static boolean isListFunction(String name) {
    return LIST_FUNCTIONS.contains(name);
  }

  /**
   * Several rows are an array for each column, so that each column finds its type as an array does.
   */
  static From values(Call values, Surroundings surroundings) {
    Expressions expressions = new Expressions(From.nothing(), surroundings, List.of());
    int width = values.<SqlCall>operand(0).operandCount();
    List<List<SqlNode>> rows = new ArrayList<>();
    for (SqlNode row : values.getOperandList()) {
      List<SqlNode> cells = ((SqlCall) row).getOperandList();
      if (cells.size() != width || width == 0) {
        throw Errors.at(
            row, Fault.SYNTAX, "The rows of VALUES must have the same number of values");
      }
      rows.add(cells.stream().map(cell -> expressions.plain(cell, "VALUES")).toList());
    }
    List<Heading> headings =
        IntStream.range(0, width).mapToObj(i -> Heading.computed("col" + i)).toList();
    return rows.size() == 1
        ? surroundings
            .resolution()
            .read(new ResolvedQuery(Selects.select(rows.get(0), From.nothing()), headings))
        : rows(rows, From.nothing(), headings, values.getParserPosition(), surroundings);
  }

  /** Rows of values, each computed from the one row that {@code from} gives or is aggregated to. */
  static From rows(
      List<List<SqlNode>> rows,
      From from,
      List<Heading> headings,
      SqlParserPos at,
      Surroundings surroundings) {
    return surroundings
        .resolution()
        .read(
            new Definition.Unnest(
                Selects.select(transpose(rows, headings.size(), at), from), false),
            headings);
  }

  static List<SqlNode> transpose(List<List<SqlNode>> rows, int width, SqlParserPos at) {
    return IntStream.range(0, width)
        .<SqlNode>mapToObj(
            i -> Call.named("array", at, rows.stream().map(row -> row.get(i)).toList()))
        .toList();
  }

  /** One map with two column names gives its keys and values. */
  static From unnest(
      Form.TableFunction function, Call call, int namedColumns, Surroundings surroundings) {
    SqlParserPos at = call.getParserPosition();
    Expressions expressions = new Expressions(From.nothing(), surroundings, List.of());
    List<SqlNode> lists =
        call.getOperandList().stream()
            .map(argument -> expressions.plain(argument, "FROM"))
            .toList();
    From series =
        function.name().equals("unnest") || function.withOrdinality()
            ? null
            : LongSeries.read(function.name(), lists, surroundings);
    if (series != null) {
      return Tables.alias(series, function.name(), List.of());
    }
    if (!function.name().equals("unnest")) {
      lists = List.of(Call.named(function.name(), at, lists));
    } else if (lists.isEmpty()) {
      throw Errors.at(at, Fault.SYNTAX, "UNNEST needs an array or a map");
    } else if (lists.size() == 1 && namedColumns == (function.withOrdinality() ? 3 : 2)) {
      lists = List.of(Call.named("map_keys", at, lists), Call.named("map_values", at, lists));
    }
    List<Heading> headings =
        new ArrayList<>(Collections.nCopies(lists.size(), Heading.computed(function.name())));
    if (function.withOrdinality()) {
      headings.add(Heading.computed("ordinality"));
    }
    Definition unnest =
        new Definition.Unnest(Selects.select(lists, From.nothing()), function.withOrdinality());
    return Tables.alias(
        surroundings.resolution().read(unnest, headings), function.name(), List.of());
  }

  /** In {@code UNNEST(tags) AS tag}, the table's name is also a name of its element. */
  static From alsoNamed(From elements, String name) {
    if (elements.columns().stream().anyMatch(column -> column.name().equalsIgnoreCase(name))) {
      return elements;
    }
    Column element =
        elements.columns().get(0).with(Heading.computed(name)).with(Column.Visibility.HIDDEN);
    return new From(
        elements.node(), Stream.concat(elements.columns().stream(), Stream.of(element)).toList());
  }

  static From sample(Form.Sample sample, From from, Surroundings surroundings) {
    ResolvedQuery all = Selects.all(from);
    From sampled =
        sample.percent()
            ? surroundings
                .resolution()
                .read(
                    new Definition.Sample(all.node(), fraction(sample.size()), seed(sample)),
                    all.headings())
            : surroundings
                .resolution()
                .read(new ResolvedQuery(randomRows(sample, from), all.headings()));
    return sampled.namedAs(from);
  }

  private static BigDecimal fraction(SqlNode size) {
    double percent = ((Number) requireNonNull(Literals.valueOf(size))).doubleValue();
    if (percent > 100) {
      throw Errors.at(size, Fault.INVALID_ARGUMENT, "A sample cannot be more than 100 percent");
    }
    return BigDecimal.valueOf(percent).movePointLeft(2);
  }

  private static @Nullable Integer seed(Form.Sample sample) {
    return Literals.valueOf(sample.seed()) instanceof Number seed ? seed.intValue() : null;
  }

  private static SqlSelect randomRows(Form.Sample sample, From from) {
    if (sample.seed() != null) {
      throw Errors.at(sample.seed(), Fault.UNSUPPORTED, "REPEATABLE needs a sample by percent");
    }
    SqlParserPos at = sample.size().getParserPosition();
    List<SqlNode> values = new ArrayList<>(from.values());
    values.add(Call.named("random", at));
    SqlSelect select = Selects.select(values, from);
    select.setOrderBy(
        Selects.list(
            List.of(Call.of(new SortColumn(values.size() - 1, new Direction(false, false)), at))));
    select.setFetch(Syntax.cast(sample.size(), DataType.BIGINT, at));
    return select;
  }
}
