package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.algebra.Aggregation;
import dev.parquetjdbc.adapter.sql.parser.Call;
import dev.parquetjdbc.adapter.sql.parser.Syntax;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds resolved SELECTs from resolved parts. */
final class Selects {
  private Selects() {}

  static SqlSelect select(List<? extends SqlNode> values, From from) {
    SqlNodeList items = new SqlNodeList(SqlParserPos.ZERO);
    for (SqlNode value : values) {
      items.add(Syntax.as(value, new SqlIdentifier(Slot.name(items.size()), SqlParserPos.ZERO)));
    }
    return new SqlSelect(
        SqlParserPos.ZERO,
        null,
        items,
        from.node(),
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  static ResolvedQuery query(List<Column> columns, From from, @Nullable SqlNode where) {
    SqlSelect select = select(columns.stream().map(Column::value).toList(), from);
    select.setWhere(where);
    return new ResolvedQuery(select, columns.stream().map(Column::heading).toList());
  }

  static ResolvedQuery all(From from) {
    return query(from.columns(), from, null);
  }

  static SqlNodeList list(List<? extends SqlNode> nodes) {
    return new SqlNodeList(nodes, SqlParserPos.ZERO);
  }

  static List<Heading> headings(String... names) {
    return Arrays.stream(names).map(Heading::computed).toList();
  }

  static Call aggregate(String name, SqlNode... arguments) {
    return Call.of(Aggregation.plain(name), SqlParserPos.ZERO, arguments);
  }
}
