package dev.parquetjdbc.adapter.plan.subquery;

import dev.parquetjdbc.adapter.plan.tree.ColumnSet;
import dev.parquetjdbc.adapter.plan.tree.Exprs;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.Join;
import dev.parquetjdbc.adapter.plan.tree.Numbering;
import dev.parquetjdbc.adapter.plan.tree.Relation;
import dev.parquetjdbc.adapter.plan.tree.Substitution;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Two inputs, neither of which uses the other's columns, and the terms that relate their rows. */
record Independent(Node left, Node right, List<Expr> terms) {
  /** Removes the right tree's uses of the left one's columns. */
  static Independent of(Node left, Node right, Numbering numbering) {
    List<Column> outer = Lists.filter(Trees.outerColumns(right), ColumnSet.of(left)::contains);
    if (outer.isEmpty()) {
      return new Independent(left, right, List.of());
    }
    Hoisting.Hoisted hoisted = new Hoisting(ColumnSet.of(outer), numbering).hoist(right);
    return hoisted == null
        ? byDomain(left, right, outer, numbering)
        : new Independent(left, hoisted.node(), hoisted.terms());
  }

  private static Independent byDomain(
      Node left, Node right, List<Column> outer, Numbering numbering) {
    // The terms that turn a comma into a join come later, so avoid keeping a whole product.
    if (left instanceof Join product
        && product.kind() == JoinKind.INNER
        && product.terms().isEmpty()) {
      for (int side = 0; side < 2; side++) {
        List<Node> inputs = new ArrayList<>(product.inputs());
        if (Lists.all(outer, ColumnSet.of(inputs.get(side))::contains)) {
          Independent part = byDomain(inputs.get(side), right, outer, numbering);
          inputs.set(side, part.left);
          return new Independent(product.withInputs(inputs), part.right, part.terms);
        }
      }
    }
    List<Column> columns = left.columns();
    Supplier<Relation> leftRows = new Relation(left, columns).share(numbering);
    Relation source = leftRows.get();
    List<Column> keys = Substitution.of(columns, source.columns()).columns(outer);
    Relation domain = new Relation(new Aggregate(source.node(), keys, List.of()), keys);
    Relation results = new DomainPushdown(outer, domain.share(numbering), numbering).push(right);
    Relation kept = leftRows.get();
    return new Independent(
        Trees.mapExpressions(kept.node(), Substitution.of(kept.columns(), columns)),
        results.node(),
        Exprs.same(outer, results.columns()));
  }

  Node join(JoinKind kind, List<Expr> furtherTerms) {
    return new Join(kind, left, right, Lists.concat(terms, furtherTerms));
  }
}
