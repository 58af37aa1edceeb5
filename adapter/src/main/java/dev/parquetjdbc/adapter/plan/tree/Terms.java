package dev.parquetjdbc.adapter.plan.tree;

import dev.parquetjdbc.adapter.sql.algebra.Planning;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Call;
import dev.parquetjdbc.engine.expr.Expr.Literal;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Conditions as lists of terms that must all be TRUE. */
public final class Terms {
  /** The terms of a condition that nothing passes. */
  public static final List<Expr> NEVER = List.of(Literal.FALSE);

  private Terms() {}

  /**
   * Splits a condition at its ANDs, after deciding what constants decide and taking the factors
   * that all branches share out of each OR.
   */
  public static List<Expr> of(Expr condition) {
    List<Expr> terms = new ArrayList<>();
    Cancellation cancellation = Planning.cancellation();
    for (Expr term : Exprs.flatten("and", condition)) {
      cancellation.check();
      terms.addAll(split(term));
    }
    if (terms.contains(Literal.FALSE)) {
      return NEVER;
    }
    return terms.size() < 2 || Lists.any(terms, Expr::isVolatile) ? terms : Lists.distinct(terms);
  }

  public static List<Expr> of(List<Expr> terms, UnaryOperator<Expr> change) {
    return terms.isEmpty() ? terms : of(Exprs.and(Lists.map(terms, change)));
  }

  /** A relaxed copy that has ended up beside its original has nothing to add. */
  public static List<Expr> withoutRelaxedCopies(List<Expr> terms) {
    return Lists.filter(
        terms,
        term -> {
          Expr original = Effects.unrelaxed(term);
          return original.equals(term) || !terms.contains(original);
        });
  }

  private static List<Expr> split(Expr term) {
    if (term.isCall("or")) {
      return factor(Lists.map(Exprs.flatten("or", term), Terms::of));
    }
    if (term.isCall("not")) {
      Expr negated = term.operands().get(0);
      if (negated.isCall("not")) {
        return of(negated.operands().get(0));
      }
      if (negated.isCall("or")) {
        return of(negated.operands(), Exprs::not);
      }
    }
    if (isDecidable(term) && Exprs.simplified(term) instanceof Literal literal) {
      return literal.equals(Literal.TRUE) ? List.of() : NEVER;
    }
    return List.of(term);
  }

  /** Whether the value is the same in every execution, whatever its parameters, time and zone. */
  private static boolean isDecidable(Expr expr) {
    boolean plain =
        expr instanceof Call call
            ? Effects.isComparison(call) || call.isCall("not") || call.isCall("coalesce")
            : !(expr instanceof Expr.Column || expr instanceof Expr.Parameter);
    return plain
        && expr.type().kind() != DataType.Kind.TIMESTAMP_TZ
        && !expr.type().isNested()
        && Lists.all(expr.operands(), Terms::isDecidable);
  }

  private static List<Expr> factor(List<List<Expr>> allBranches) {
    List<List<Expr>> branches = Lists.filter(allBranches, branch -> !branch.equals(NEVER));
    if (branches.size() < 2) {
      return branches.isEmpty() ? NEVER : branches.get(0);
    }
    List<Expr> common =
        Lists.filter(
            branches.get(0),
            term -> Effects.isHarmless(term) && Lists.all(branches, branch -> has(branch, term)));
    List<List<Expr>> rest =
        Lists.map(branches, branch -> Lists.filter(branch, term -> !has(common, term)));
    return Lists.any(rest, List::isEmpty)
        ? common
        : Lists.append(common, Exprs.or(Lists.map(rest, Exprs::and)));
  }

  private static boolean has(List<Expr> terms, Expr term) {
    return terms.contains(term)
        || (term.isCall("=")
            && terms.contains(Exprs.test("=", term.operands().get(1), term.operands().get(0))));
  }

  /**
   * A harmless condition on the given columns alone that the term implies; TRUE if none is known.
   */
  public static Expr implied(Expr term, ColumnSet columns) {
    if (columns.covers(term) && Effects.isHarmless(term)) {
      return term;
    }
    if (term.isCall("and") || term.isCall("or")) {
      List<Expr> parts = Lists.distinct(Lists.map(term.operands(), part -> implied(part, columns)));
      boolean unknownPart = parts.remove(Literal.TRUE);
      if (term.isCall("and")) {
        return Exprs.and(parts);
      }
      return unknownPart ? Literal.TRUE : Exprs.or(parts);
    }
    return columns.covers(term) && !term.isVolatile() ? Effects.relaxed(term) : Literal.TRUE;
  }
}
