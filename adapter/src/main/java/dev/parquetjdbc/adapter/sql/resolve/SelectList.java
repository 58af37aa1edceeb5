package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.Names;
import dev.parquetjdbc.adapter.sql.parser.Call;
import dev.parquetjdbc.adapter.sql.parser.Errors;
import dev.parquetjdbc.adapter.sql.parser.Form;
import dev.parquetjdbc.adapter.sql.parser.Literals;
import dev.parquetjdbc.vectors.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Util;

/** The resolved items of a SELECT, with its stars expanded. */
final class SelectList {
  private final From from;
  private final Expressions expressions;
  private final List<SqlNode> values = new ArrayList<>();
  private final List<Heading> headings = new ArrayList<>();
  private final List<Integer> aliased = new ArrayList<>();

  SelectList(List<SqlNode> items, From from, Expressions expressions) {
    this.from = from;
    this.expressions = expressions;
    items.forEach(this::add);
  }

  List<SqlNode> values() {
    return values;
  }

  List<Heading> headings() {
    return headings;
  }

  private void add(SqlNode item) {
    if (Call.meaningOf(item) instanceof Form.Star star) {
      addStar(star, item);
    } else if (item.getKind() == SqlKind.AS) {
      Column column = expressions.item(((SqlCall) item).operand(0));
      aliased.add(values.size());
      add(column.value(), column.heading().named(aliasOf(item)));
      expressions.addAlias(aliasOf(item), column.value());
    } else {
      Column column = expressions.item(item);
      add(column.value(), column.heading());
    }
  }

  private void add(SqlNode value, Heading heading) {
    values.add(value);
    headings.add(heading);
  }

  static String aliasOf(SqlNode item) {
    return ((SqlCall) item).<SqlIdentifier>operand(1).getSimple();
  }

  private void addStar(Form.Star star, SqlNode use) {
    List<Column> columns = from.star(star.qualifier());
    if (columns.isEmpty() && !star.qualifier().isEmpty()) {
      throw expressions.unknownTable(String.join(".", star.qualifier()), use);
    }
    From offered =
        new From(
            null, columns.stream().map(column -> column.with(Column.Visibility.NORMAL)).toList());
    Set<Column> excluded = new HashSet<>();
    star.excluded().forEach(name -> excluded.add(named(offered, name)));
    Map<Column, SqlNode> replacements = new HashMap<>();
    for (SqlNode replacement : star.replaced()) {
      if (replacement.getKind() != SqlKind.AS) {
        throw Errors.at(replacement, Fault.SYNTAX, "REPLACE needs \"value AS column\"");
      }
      SqlCall as = (SqlCall) replacement;
      replacements.put(named(offered, as.operand(1)), expressions.item(as.operand(0)).value());
    }
    int before = values.size();
    for (Column column : offered.columns()) {
      SqlNode replacement = replacements.isEmpty() ? null : replacements.get(column);
      if (replacement != null) {
        add(replacement, Heading.computed(column.name()));
      } else if (excluded.isEmpty() || !excluded.contains(column)) {
        add(column.value(), column.heading());
      }
    }
    if (values.size() == before) {
      throw Errors.at(use, Fault.SYNTAX, "This * stands for no columns");
    }
  }

  static Column named(From from, SqlNode name) {
    if (!(name instanceof SqlIdentifier column)) {
      throw Errors.at(name, Fault.SYNTAX, "Expected a column's name");
    }
    return from.require(Util.skipLast(column.names), Util.last(column.names), name);
  }

  /** The item that a number such as the 1 of ORDER BY 1 stands for, or -1 for another node. */
  int byPosition(SqlNode key) {
    if (!(Literals.valueOf(key) instanceof Integer position)) {
      return -1;
    }
    if (position < 1 || position > values.size()) {
      throw Errors.at(
          key,
          Fault.UNKNOWN_COLUMN,
          "There is no column %d: the query has %d",
          position,
          values.size());
    }
    return position - 1;
  }

  /** The item that a bare name stands for, an alias before any other; or -1. */
  int byName(SqlNode key) {
    if (!(key instanceof SqlIdentifier name) || !name.isSimple()) {
      return -1;
    }
    List<Integer> matches = Names.matching(name.getSimple(), aliased, i -> headings.get(i).name());
    if (matches.isEmpty()) {
      matches =
          Names.matching(
              name.getSimple(),
              IntStream.range(0, values.size()).boxed().toList(),
              i -> headings.get(i).name());
    }
    return matches.isEmpty() ? -1 : matches.get(0);
  }
}
