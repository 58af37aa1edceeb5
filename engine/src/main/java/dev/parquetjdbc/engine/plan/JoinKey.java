package dev.parquetjdbc.engine.plan;

import dev.parquetjdbc.engine.expr.Expr;

/** An equality between expressions of one type, each over its own side's columns. */
public record JoinKey(Expr left, Expr right, boolean nullsMatch) {}
