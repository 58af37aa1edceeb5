package dev.parquetjdbc.engine.expr;

import dev.parquetjdbc.vectors.scan.Predicate;
import dev.parquetjdbc.vectors.scan.RowFilter;
import java.util.List;

/** Simplified boolean expressions used as filters, where only TRUE passes. */
public final class Conditions {
  private Conditions() {}

  /** The terms of an AND, in order; none for TRUE. */
  public static List<Expr> conjuncts(Expr condition) {
    throw new UnsupportedOperationException();
  }

  public static RowFilter filter(Expr condition, Environment environment) {
    throw new UnsupportedOperationException();
  }

  /** A predicate that every passing row satisfies; {@link Predicate#TRUE} if none is known. */
  public static Predicate implied(Expr condition) {
    throw new UnsupportedOperationException();
  }

  /** Whether exactly the passing rows satisfy {@link #implied}. */
  public static boolean isPredicate(Expr condition) {
    throw new UnsupportedOperationException();
  }
}
