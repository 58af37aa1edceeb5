package dev.parquetjdbc.adapter.plan.rewrite;

import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Node.Limit;
import dev.parquetjdbc.adapter.plan.tree.Node.Sort;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import java.util.List;

/** Puts limits next to the sorts and scans that can use them, and computes columns after them. */
public final class LimitPushdown {
  private LimitPushdown() {}

  public static Node apply(Node root) {
    return Trees.rewrite(root, node -> node instanceof Limit limit ? push(limit) : node);
  }

  private static Node push(Limit limit) {
    if (limit.input() instanceof Compute compute) {
      return compute.over(push((Limit) limit.over(compute.input())));
    }
    if (limit.input() instanceof Sort sort && sort.input() instanceof Compute compute) {
      ColumnSet keys = ColumnSet.of(sort.expressions());
      List<Named<Expr>> before =
          Lists.filter(compute.values(), value -> keys.contains(value.column()));
      List<Named<Expr>> after =
          Lists.filter(compute.values(), value -> !keys.contains(value.column()));
      Limit lowered = (Limit) limit.over(sort.over(Compute.of(compute.input(), before)));
      return Compute.of(before.isEmpty() ? push(lowered) : lowered, after);
    }
    return limit;
  }
}
