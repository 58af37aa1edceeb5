package dev.parquetjdbc.adapter.plan.tree;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import java.util.List;
import java.util.function.Supplier;

/** Some of a node's columns, in the order that a reader of them expects. One may come twice. */
public record Relation(Node node, List<Column> columns) {
  public Relation with(Node newNode) {
    return new Relation(newNode, columns);
  }

  /** The same rows from a tree that has no column in common with this one. */
  public Relation copy(Numbering numbering) {
    List<Column> names = Lists.map(columns, numbering::like);
    return new Relation(copyAs(names, numbering), names);
  }

  /** A copy of the tree that returns this relation's columns under the given names. */
  public Node copyAs(List<Column> names, Numbering numbering) {
    Substitution renaming = new Substitution();
    Trees.forEach(
        node, part -> part.defined().forEach(old -> renaming.put(old, numbering.like(old))));
    for (int i = 0; i < names.size(); i++) {
      renaming.put(columns.get(i), names.get(i));
    }
    List<Named<Expr>> repeated =
        Lists.filter(
            Lists.zip(names, columns, (name, old) -> new Named<>(name, renaming.apply(old))),
            named -> !named.column().equals(named.value()));
    return Node.Compute.of(Trees.mapExpressions(node, renaming), repeated);
  }

  /** Gives any number of relations with these rows, each with columns of its own. */
  public Supplier<Relation> share(Numbering numbering) {
    if (!Trees.isSelfContained(node)) {
      return () -> copy(numbering);
    }
    SharedResult result = new SharedResult(numbering.next(), node);
    return () -> {
      Node use =
          new Node.Use(result, Lists.map(columns, old -> new Named<>(numbering.like(old), old)));
      return new Relation(use, use.columns());
    };
  }
}
