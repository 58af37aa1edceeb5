package dev.parquetjdbc.adapter.sql.resolve;

import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** A column that a FROM clause offers, with the names that may qualify it; those can be empty. */
record Column(String schema, String table, Heading heading, SqlNode value, Visibility visibility) {
  enum Visibility {
    NORMAL,
    /** Found by name, and left out of every star. */
    HIDDEN,
    /** One side of a USING column: found only through its table. */
    QUALIFIED
  }

  String name() {
    return heading.name();
  }

  Column with(Visibility newVisibility) {
    return new Column(schema, table, heading, value, newVisibility);
  }

  Column with(Heading newHeading) {
    return new Column(schema, table, newHeading, value, visibility);
  }

  Column with(SqlNode newValue) {
    return new Column(schema, table, heading, newValue, visibility);
  }

  Column in(String newSchema, String newTable) {
    return new Column(newSchema, newTable, heading, value, visibility);
  }

  /** Whether {@code [schema.]table} names its table; true for no qualifier. */
  boolean isIn(List<String> qualifier) {
    return switch (qualifier.size()) {
      case 0 -> visibility != Visibility.QUALIFIED;
      case 1 -> table.equalsIgnoreCase(qualifier.get(0));
      case 2 ->
          schema.equalsIgnoreCase(qualifier.get(0)) && table.equalsIgnoreCase(qualifier.get(1));
      default -> false;
    };
  }
}
