package dev.parquetjdbc.adapter.sql.resolve;

import com.google.common.base.Suppliers;
import dev.parquetjdbc.adapter.sql.parser.UnionByName;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWithItem;

/** A name given by WITH. Its query is resolved once, when it is first used. */
final class WithItem {
  private record Defined(String table, List<Heading> headings) {}

  private final SqlWithItem item;
  private final Supplier<Defined> defined;
  private boolean used;

  WithItem(SqlWithItem item, Surroundings surroundings) {
    this(item, Suppliers.memoize(() -> define(item, surroundings)));
  }

  private WithItem(SqlWithItem item, Supplier<Defined> defined) {
    this.item = item;
    this.defined = defined;
  }

  String name() {
    return item.name.getSimple();
  }

  From use(Resolution resolution) {
    used = true;
    From from = resolution.read(defined.get().table(), defined.get().headings());
    return Tables.alias(from, name(), item.columnList == null ? List.of() : item.columnList);
  }

  private static Defined define(SqlWithItem item, Surroundings surroundings) {
    ResolvedQuery query =
        item.recursive.booleanValue()
                && item.query.getKind() == SqlKind.UNION
                && !(((SqlCall) item.query).getOperator() instanceof UnionByName)
            ? recursion(item, (SqlCall) item.query, surroundings)
            : Queries.resolve(item.query, surroundings);
    return new Defined(
        surroundings.resolution().define(new Definition.Shared(query.node())), query.headings());
  }

  private static ResolvedQuery recursion(
      SqlWithItem item, SqlCall union, Surroundings surroundings) {
    Resolution resolution = surroundings.resolution();
    ResolvedQuery seed = Queries.resolve(union.operand(0), surroundings);
    List<Heading> headings =
        seed.headings().stream().map(heading -> Heading.computed(heading.name())).toList();
    String latestRows = resolution.define(new Definition.LatestRows(seed.node()));
    WithItem itself = new WithItem(item, () -> new Defined(latestRows, headings));
    SqlNode stepSyntax = union.operand(1);
    ResolvedQuery step = Queries.resolve(stepSyntax, surroundings.with(itself));
    ResolvedQuery plain = Queries.combine(union, List.of(seed, step));
    if (!itself.used) {
      return plain;
    }
    boolean all = ((SqlSetOperator) union.getOperator()).isAll();
    return Selects.all(
        resolution.read(
            new Definition.Recursion(seed.node(), step.node(), all, latestRows), headings));
  }
}
