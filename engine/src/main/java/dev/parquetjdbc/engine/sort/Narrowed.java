package dev.parquetjdbc.engine.sort;

import dev.parquetjdbc.engine.expr.Expr;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The columns that some expressions use, and those expressions over just these columns. */
record Narrowed(int[] columns, List<Expr> expressions) {
  static Narrowed of(List<Expr> expressions) {
    int[] used =
        expressions.stream()
            .flatMapToInt(expression -> Arrays.stream(expression.columns()))
            .distinct()
            .sorted()
            .toArray();
    Function<Expr.Column, Expr> renumbered =
        column -> new Expr.Column(Arrays.binarySearch(used, column.index()), column.type());
    return new Narrowed(
        used, expressions.stream().map(expression -> expression.mapColumns(renumbered)).toList());
  }
}
