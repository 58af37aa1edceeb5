package dev.parquetjdbc.adapter.plan.tree;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import java.util.List;
import java.util.function.UnaryOperator;

/** A column and what gives it its values. */
public record Named<T>(Column column, T value) {
  public static List<Column> columns(List<? extends Named<?>> all) {
    return Lists.map(all, Named::column);
  }

  public static <T> List<T> values(List<Named<T>> all) {
    return Lists.map(all, Named::value);
  }

  static <T> List<Named<T>> map(
      List<Named<T>> all, UnaryOperator<Expr> change, UnaryOperator<T> changeValue) {
    return Lists.map(
        all,
        named -> new Named<>((Column) change.apply(named.column), changeValue.apply(named.value)));
  }
}
