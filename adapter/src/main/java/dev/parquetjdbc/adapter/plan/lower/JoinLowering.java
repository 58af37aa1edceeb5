package dev.parquetjdbc.adapter.plan.lower;

import dev.parquetjdbc.adapter.plan.cost.Estimator;
import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Exprs;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Node.AsofJoin;
import dev.parquetjdbc.adapter.plan.tree.Node.Join;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Call;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.plan.JoinKey;
import dev.parquetjdbc.engine.plan.JoinKind;
import dev.parquetjdbc.engine.plan.Plan;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.util.ArrayList;
import java.util.List;

/** Splits a join's terms into hash keys and the rest, over inputs that are already lowered. */
final class JoinLowering {
  /** Keeping the left side of a one-sided join costs a second pass, so it must be well smaller. */
  private static final double ONE_SIDED_MARGIN = 1.5;

  private final Lowered left;
  private final Lowered right;
  private final List<JoinKey> keys = new ArrayList<>();
  private final List<Expr> residual = new ArrayList<>();

  JoinLowering(Lowered left, Lowered right, List<Expr> terms) {
    this.left = left;
    this.right = right;
    ColumnSet leftColumns = ColumnSet.of(left.layout());
    ColumnSet rightColumns = ColumnSet.of(right.layout());
    for (Expr term : terms) {
      JoinKey key = Exprs.key(term, leftColumns, rightColumns);
      if (key == null) {
        residual.add(term);
      } else {
        keys.add(
            new JoinKey(
                left.positions().apply(key.left()),
                right.positions().apply(key.right()),
                key.nullsMatch()));
      }
    }
  }

  Lowered join(Join join, ColumnSet needed, Estimator estimator) {
    JoinKind kind = join.kind();
    List<Column> both = Lists.concat(left.layout(), right.layout());
    List<Column> offered = kind.returnsRight() ? both : Lists.concat(left.layout(), join.defined());
    List<Integer> outputs = Lowered.indexes(offered, needed);
    double margin = kind == JoinKind.INNER || kind == JoinKind.FULL ? 1 : ONE_SIDED_MARGIN;
    boolean buildLeft =
        kind != JoinKind.MARK
            && estimator.rows(join.left()) * margin < estimator.rows(join.right());
    Expr rest = Lowered.positions(both).apply(Exprs.and(residual));
    return new Lowered(
        new Plan.Join(kind, left.plan(), right.plan(), keys, rest, buildLeft, outputs),
        Lists.map(outputs, offered::get));
  }

  Lowered asof(AsofJoin join) {
    ColumnSet leftColumns = ColumnSet.of(left.layout());
    ColumnSet rightColumns = ColumnSet.of(right.layout());
    List<Expr> times = join.match().operands();
    String comparison = join.match() instanceof Call call ? call.name() : "";
    if (!residual.isEmpty() || !List.of("<", "<=", ">", ">=").contains(comparison)) {
      throw unsupportedAsof();
    }
    int leftTime = leftColumns.covers(times.get(0)) && rightColumns.covers(times.get(1)) ? 0 : 1;
    if (!leftColumns.covers(times.get(leftTime)) || !rightColumns.covers(times.get(1 - leftTime))) {
      throw unsupportedAsof();
    }
    return new Lowered(
        new Plan.AsofJoin(
            left.plan(),
            right.plan(),
            keys,
            left.positions().apply(times.get(leftTime)),
            leftTime == 0 ? comparison : mirror(comparison),
            right.positions().apply(times.get(1 - leftTime)),
            join.keepUnmatched()),
        Lists.concat(left.layout(), right.layout()));
  }

  private static String mirror(String comparison) {
    return (comparison.startsWith("<") ? ">" : "<") + comparison.substring(1);
  }

  private static FaultException unsupportedAsof() {
    return Fault.UNSUPPORTED.error(
        "An ASOF join takes equalities and one of <, <=, > and >=, each between its two sides");
  }
}
