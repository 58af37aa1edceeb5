package dev.parquetjdbc.adapter.plan.rewrite;

import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Effects;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Node.Filter;
import dev.parquetjdbc.adapter.plan.tree.Node.Join;
import dev.parquetjdbc.adapter.plan.tree.Node.Scan;
import dev.parquetjdbc.adapter.plan.tree.Substitution;
import dev.parquetjdbc.adapter.plan.tree.Terms;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tree of scans, inner joins, filters and computed columns as a filtered product of tables.
 *
 * @param values the computed columns, in terms of the tables'
 */
record FlatJoin(List<Scan> scans, List<Expr> terms, Substitution values) {
  /** Null if the tree has other operators, or expressions that cannot be moved freely. */
  static @Nullable FlatJoin of(Node root) {
    if (Trees.any(root, node -> !isFlat(node))) {
      return null;
    }
    FlatJoin flat = new FlatJoin(new ArrayList<>(), new ArrayList<>(), new Substitution());
    Trees.forEach(root, flat::add);
    return flat;
  }

  private static boolean isFlat(Node node) {
    boolean known =
        node instanceof Scan
            || node instanceof Filter
            || (node instanceof Compute compute && !(compute.input() instanceof Compute))
            || (node instanceof Join join && join.kind() == JoinKind.INNER);
    return known && Lists.all(node.expressions(), Effects::isHarmless);
  }

  private void add(Node node) {
    if (node instanceof Scan scan) {
      scans.add(scan);
    } else if (node instanceof Compute compute) {
      compute.values().forEach(value -> values.put(value.column(), values.apply(value.value())));
    } else {
      terms.addAll(Terms.of(node.expressions(), values));
    }
  }

  List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    scans.forEach(scan -> columns.addAll(scan.defined()));
    return columns;
  }

  /** The terms that use more than one table. */
  List<Expr> joinTerms() {
    List<ColumnSet> tables = Lists.map(scans, ColumnSet::of);
    return Lists.filter(terms, term -> !Lists.any(tables, table -> table.covers(term)));
  }

  Node product() {
    Node product = scans.get(0);
    for (Scan scan : scans.subList(1, scans.size())) {
      product = new Join(JoinKind.INNER, product, scan, List.of());
    }
    return product;
  }
}
