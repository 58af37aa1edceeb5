package dev.parquetjdbc.adapter.plan.rewrite;

import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Effects;
import dev.parquetjdbc.adapter.plan.tree.Terms;
import dev.parquetjdbc.adapter.sql.algebra.Planning;
import dev.parquetjdbc.engine.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Terms divided into those to test on an input and those to test after the operator. What a held
 * term implies of the input is passed as well.
 */
record Division(List<Expr> passed, List<Expr> held) {
  /**
   * Divides terms by the columns that the input offers.
   *
   * @param keepsRows whether every row of the input leads to a row that the terms would see, so
   *     that even a term that can fail may pass, unless a held one guards it
   */
  static Division of(List<Expr> terms, ColumnSet columns, boolean keepsRows) {
    Division division = new Division(new ArrayList<>(), new ArrayList<>());
    for (Expr term : terms) {
      boolean mayFail = keepsRows && division.held.isEmpty();
      division.add(term, columns, mayFail ? !term.isVolatile() : Effects.isHarmless(term));
    }
    return division;
  }

  /** Passes the terms that the test accepts. */
  static Division of(List<Expr> terms, ColumnSet columns, Predicate<Expr> mayMove) {
    Division division = new Division(new ArrayList<>(), new ArrayList<>());
    terms.forEach(term -> division.add(term, columns, columns.covers(term) && mayMove.test(term)));
    return division;
  }

  private void add(Expr term, ColumnSet columns, boolean mayMove) {
    Planning.cancellation().check();
    if (mayMove && columns.covers(term)) {
      passed.add(term);
      return;
    }
    held.add(term);
    if (columns.touches(term)) {
      passed.addAll(Terms.of(Terms.implied(term, columns)));
    }
  }
}
