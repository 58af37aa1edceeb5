package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.algebra.Meaning;
import dev.parquetjdbc.adapter.sql.parser.Literals;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * A column of one item of a FROM clause, or an aggregate over that clause. As a call's meaning, its
 * value in the enclosing row.
 */
public record Slot(SqlNode item, int index) implements Meaning {
  /** The name of the column at this place in any table or query. */
  public static String name(int index) {
    return "c" + index;
  }

  @Override
  public String toString() {
    return name(index);
  }

  /** A query that reads the item, by which it can be validated on its own. */
  public SqlNode query() {
    return Selects.select(List.of(Literals.nothing(SqlParserPos.ZERO)), new From(item, List.of()));
  }
}
