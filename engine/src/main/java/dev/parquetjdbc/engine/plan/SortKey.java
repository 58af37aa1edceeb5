package dev.parquetjdbc.engine.plan;

import dev.parquetjdbc.engine.expr.Expr;

/** One term of an ORDER BY. */
public record SortKey(Expr value, boolean descending, boolean nullsFirst) {}
