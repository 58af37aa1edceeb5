package dev.parquetjdbc.adapter.plan.translate;

import dev.parquetjdbc.adapter.plan.tree.Exprs;
import dev.parquetjdbc.adapter.plan.tree.Lists;
import dev.parquetjdbc.adapter.plan.tree.Named;
import dev.parquetjdbc.adapter.plan.tree.Node;
import dev.parquetjdbc.adapter.plan.tree.Node.Aggregate;
import dev.parquetjdbc.adapter.plan.tree.Node.Compute;
import dev.parquetjdbc.adapter.plan.tree.Node.Join;
import dev.parquetjdbc.adapter.plan.tree.Node.Union;
import dev.parquetjdbc.adapter.plan.tree.Numbering;
import dev.parquetjdbc.adapter.plan.tree.Relation;
import dev.parquetjdbc.adapter.plan.tree.Substitution;
import dev.parquetjdbc.adapter.plan.tree.Trees;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Expr.Column;
import dev.parquetjdbc.engine.function.Coercion;
import dev.parquetjdbc.engine.plan.JoinKind;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Translates UNION, INTERSECT and EXCEPT. */
final class SetOperations {
  private final Translator translator;
  private final Numbering numbering;

  SetOperations(Translator translator) {
    this.translator = translator;
    this.numbering = translator.numbering();
  }

  Relation translate(SetOp operation) {
    List<Relation> inputs = Lists.map(operands(operation), translator::translate);
    if (operation.kind == SqlKind.UNION) {
      return operation.all ? unionAll(inputs) : distinct(unionAll(inputs));
    }
    List<Relation> sides = inCommonTypes(inputs);
    if (operation.all) {
      sides.replaceAll(this::numberDuplicates);
    }
    Relation result = operation.all ? sides.get(0) : distinct(sides.get(0));
    JoinKind kind = operation.kind == SqlKind.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI;
    for (Relation side : sides.subList(1, sides.size())) {
      List<Expr> terms = Exprs.same(result.columns(), side.columns());
      result = result.with(new Join(kind, result.node(), side.node(), terms));
    }
    return new Relation(result.node(), result.columns().subList(0, inputs.get(0).columns().size()));
  }

  /** Unrolls a chain of unions without recursion, as generated SQL can have thousands. */
  private static List<RelNode> operands(SetOp operation) {
    List<RelNode> operands = new ArrayList<>();
    Deque<RelNode> waiting = new ArrayDeque<>(operation.getInputs());
    while (!waiting.isEmpty()) {
      RelNode next = waiting.pop();
      if (operation.kind == SqlKind.UNION
          && next instanceof SetOp inner
          && inner.kind == SqlKind.UNION
          && inner.all == operation.all) {
        for (int i = inner.getInputs().size() - 1; i >= 0; i--) {
          waiting.push(inner.getInput(i));
        }
      } else {
        operands.add(next);
      }
    }
    return operands;
  }

  private static Relation distinct(Relation input) {
    return input.with(new Aggregate(input.node(), Lists.distinct(input.columns()), List.of()));
  }

  /** With its copies numbered, each row is distinct, and the n-th copy meets the n-th. */
  private Relation numberDuplicates(Relation input) {
    Node numbered = numbering.rowNumbers(input.node(), Lists.distinct(input.columns()), List.of());
    return new Relation(numbered, Lists.concat(input.columns(), numbered.defined()));
  }

  Relation unionAll(List<Relation> inputs) {
    if (inputs.size() == 1) {
      return inputs.get(0);
    }
    List<Relation> branches = inCommonTypes(inputs);
    List<Column> columns = Lists.map(branches.get(0).columns(), numbering::like);
    List<List<Expr>> rows = new ArrayList<>();
    for (Relation branch : branches) {
      List<Expr> row = constants(branch.node(), List.copyOf(branch.columns()));
      if (row == null) {
        return new Relation(new Union(columns, branches), columns);
      }
      rows.add(row);
    }
    return new Relation(new Node.Values(columns, rows), columns);
  }

  /** The expressions' values, if the node is a single row of constants. */
  private static @Nullable List<Expr> constants(Node node, List<Expr> values) {
    if (node instanceof Compute compute && !Lists.any(compute.expressions(), Expr::isVolatile)) {
      return constants(compute.input(), Lists.map(values, Substitution.of(compute.values())));
    }
    return Trees.isOneEmptyRow(node) && Lists.all(values, Exprs::usesNoColumn) ? values : null;
  }

  private List<Relation> inCommonTypes(List<Relation> inputs) {
    List<DataType> types = Lists.map(inputs.get(0).columns(), Column::type);
    for (Relation input : inputs) {
      for (int i = 0; i < types.size(); i++) {
        types.set(i, commonType(types.get(i), input.columns().get(i).type(), i));
      }
    }
    return Lists.map(inputs, input -> cast(input, types));
  }

  private static DataType commonType(DataType first, DataType second, int column) {
    DataType common = first.equals(second) ? first : Coercion.commonType(first, second);
    if (common == null) {
      throw Fault.TYPE_MISMATCH.error(
          "Column %d cannot be both %s and %s", column + 1, first, second);
    }
    return common;
  }

  Relation cast(Relation input, List<DataType> types) {
    List<Named<Expr>> casts = new ArrayList<>();
    List<Column> columns =
        Lists.zip(
            input.columns(),
            types,
            (column, type) -> numbering.columnFor(Coercion.cast(column, type), casts));
    return new Relation(Compute.of(input.node(), casts), columns);
  }
}
