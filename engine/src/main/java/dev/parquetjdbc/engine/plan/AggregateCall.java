package dev.parquetjdbc.engine.plan;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.vectors.DataType;
import java.util.List;

/**
 * One aggregate in a GROUP BY or a window.
 *
 * @param filter {@link Expr.Literal#TRUE} if there is none
 * @param type what {@code AggregateFunctions.bind} or {@code WindowFunctions.type} gives
 */
public record AggregateCall(
    String name,
    List<Expr> arguments,
    boolean distinct,
    Expr filter,
    List<SortKey> order,
    DataType type) {}
