package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.algebra.Meaning;
import dev.parquetjdbc.adapter.sql.parser.Form;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** A call whose last operands give the values of the slots that a query inside it uses. */
public sealed interface Closure extends Meaning {
  List<Slot> slots();

  /** A query in an expression; its first operands are the values that SOME compares. */
  record Subquery(Form.Subquery.Kind kind, String comparison, SqlNode query, List<Slot> slots)
      implements Closure {}

  /** The condition of a join whose right side uses columns of its left. */
  record Lateral(List<Slot> slots) implements Closure {}
}
