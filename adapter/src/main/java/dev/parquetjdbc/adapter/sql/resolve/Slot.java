package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.algebra.Meaning;
import org.apache.calcite.sql.SqlNode;

/** A column of one item of a FROM clause. As a call's meaning, its value in the enclosing row. */
public record Slot(SqlNode item, int index) implements Meaning {
  /** The name of the column at this place in any table or query. */
  public static String name(int index) {
    return "c" + index;
  }

  @Override
  public String toString() {
    return name(index);
  }
}
