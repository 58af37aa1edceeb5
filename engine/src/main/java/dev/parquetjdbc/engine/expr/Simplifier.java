package dev.parquetjdbc.engine.expr;

/** Readies an expression for one execution. */
public final class Simplifier {
  private Simplifier() {}

  /**
   * An equivalent expression of the same type, with parameters bound, constants folded (unless that
   * fails: the error belongs to the rows that reach it), and comparisons with constants turned into
   * {@link Expr.InSet}s of the bare column wherever casts can be seen through.
   */
  public static Expr simplify(Expr expr, Environment environment) {
    throw new UnsupportedOperationException();
  }
}
