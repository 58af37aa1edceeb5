package dev.parquetjdbc.adapter.sql.algebra;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.plan.SortKey;
import java.util.List;
import java.util.stream.IntStream;

/** Which way one key of an ORDER BY sorts. */
public record Direction(boolean descending, boolean nullsFirst) {
  static List<SortKey> keys(List<Direction> directions, List<Expr> values) {
    return IntStream.range(0, directions.size())
        .mapToObj(
            i ->
                new SortKey(
                    values.get(i), directions.get(i).descending, directions.get(i).nullsFirst))
        .toList();
  }
}
