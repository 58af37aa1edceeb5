package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.parser.Errors;
import dev.parquetjdbc.adapter.sql.parser.Literals;
import dev.parquetjdbc.adapter.sql.parser.Syntax;
import dev.parquetjdbc.vectors.Fault;
import java.util.List;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Lists that are unnested side by side for each row of a FROM clause. */
final class UnnestedItems {
  private final Enclosing row;
  private final SqlSelect lists = Selects.select(List.of(), From.nothing());
  private final SqlNode item;
  private final String alias;

  UnnestedItems(Surroundings surroundings) {
    row = surroundings.enclose(From.nothing());
    alias = surroundings.resolution().define(new Definition.Unnest(lists, false));
    SqlIdentifier name = new SqlIdentifier(alias, SqlParserPos.ZERO);
    item = Syntax.as(name, new SqlIdentifier(alias, SqlParserPos.ZERO));
  }

  SqlNode elementOf(SqlNode list) {
    SqlNode captured = row.capture(list);
    if (row.slots().stream().anyMatch(slot -> slot.item() == item)) {
      throw Errors.at(
          list,
          Fault.UNSUPPORTED,
          "One UNNEST cannot be used in another; put the inner one in FROM");
    }
    int index = lists.getSelectList().size();
    lists
        .getSelectList()
        .add(Syntax.as(captured, new SqlIdentifier(Slot.name(index), SqlParserPos.ZERO)));
    return new ColumnReference(alias, new Slot(item, index), "unnest", list.getParserPosition());
  }

  From joinTo(From from) {
    SqlNode always = Literals.bool(true, SqlParserPos.ZERO);
    SqlNode joined =
        from.node() == null
            ? item
            : Joins.node(JoinType.INNER, from.node(), item, always, row, SqlParserPos.ZERO);
    return new From(joined, from.columns());
  }
}
