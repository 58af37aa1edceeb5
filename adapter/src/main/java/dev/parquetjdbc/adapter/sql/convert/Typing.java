package dev.parquetjdbc.adapter.sql.convert;

import dev.parquetjdbc.adapter.sql.algebra.Aggregation;
import dev.parquetjdbc.adapter.sql.algebra.Meaning;
import dev.parquetjdbc.adapter.sql.algebra.Operation;
import dev.parquetjdbc.adapter.sql.algebra.Types;
import dev.parquetjdbc.adapter.sql.algebra.Windowing;
import dev.parquetjdbc.adapter.sql.parser.Call;
import dev.parquetjdbc.adapter.sql.parser.Errors;
import dev.parquetjdbc.adapter.sql.resolve.Closure;
import dev.parquetjdbc.adapter.sql.resolve.ColumnReference;
import dev.parquetjdbc.adapter.sql.resolve.FunctionNames;
import dev.parquetjdbc.adapter.sql.resolve.Slot;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.function.Functions;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/**
 * Asks the engine for the type of each call in a statement, and notes what it makes of parameters.
 */
final class Typing {
  private final Validator validator;
  private final Cancellation cancellation;
  private final IdentityHashMap<SqlNode, Expr> standIns = new IdentityHashMap<>();
  private final Map<Integer, DataType> parameterTypes = new HashMap<>();

  Typing(Validator validator, Cancellation cancellation) {
    this.validator = validator;
    this.cancellation = cancellation;
  }

  DataType typeOf(SqlNode node) {
    return standIn(node).type();
  }

  /** VARCHAR where nothing says. */
  DataType parameterType(int index) {
    return parameterTypes.getOrDefault(index, DataType.VARCHAR);
  }

  /** Types a key of GROUP BY, or all those in its sets. */
  void checkKeys(SqlNode node) {
    if (node instanceof SqlCall sets && !(node instanceof Call)) {
      sets.getOperandList().forEach(this::checkKeys);
    } else {
      standIn(node);
    }
  }

  /** An expression that types as the node does: itself if constant, and otherwise a column. */
  private Expr standIn(SqlNode node) {
    if (node instanceof ColumnReference column) {
      return column(Types.of(validator.typeOf(column.slot())));
    }
    Expr known = standIns.get(node);
    if (known == null) {
      cancellation.check();
      known = derive((Call) node);
      standIns.put(node, known);
    }
    return known;
  }

  private Expr derive(Call call) {
    List<Expr> operands = new ArrayList<>(call.operandCount());
    for (SqlNode operand : call.getOperandList()) {
      operands.add(standIn(operand));
    }
    List<DataType> queryTypes =
        call.meaning() instanceof Closure.Subquery subquery
            ? validator.columnTypes(subquery.query())
            : List.of();
    try {
      return apply(call.meaning(), operands, queryTypes);
    } catch (FaultException e) {
      boolean unknown =
          e.fault() == Fault.UNKNOWN_FUNCTION && call.meaning() instanceof Operation.Named;
      throw Errors.locate(
          call.getParserPosition(),
          unknown ? FunctionNames.unknown(((Operation.Named) call.meaning()).name()) : e);
    }
  }

  private Expr apply(Meaning meaning, List<Expr> operands, List<DataType> queryTypes) {
    if (meaning instanceof Operation operation) {
      Expr typed = operation.apply(operands);
      if (operands.stream().anyMatch(Expr.Parameter.class::isInstance)) {
        noteParameters(typed);
      }
      return operands.stream().anyMatch(Expr.Column.class::isInstance)
          ? column(typed.type())
          : typed;
    }
    if (meaning instanceof Aggregation aggregation) {
      return column(aggregation.type(operands));
    }
    if (meaning instanceof Windowing windowing) {
      return column(windowing.apply(operands).call().call().type());
    }
    if (meaning instanceof Slot slot) {
      return column(Types.of(validator.typeOf(slot)));
    }
    if (meaning instanceof Closure.Subquery subquery) {
      for (int i = 0; i < operands.size() - subquery.slots().size(); i++) {
        noteParameters(
            Functions.call(subquery.comparison(), operands.get(i), column(queryTypes.get(i))));
      }
      return column(
          switch (subquery.kind()) {
            case SCALAR -> queryTypes.get(0);
            case ARRAY -> DataType.array(queryTypes.get(0));
            case EXISTS, SOME -> DataType.BOOLEAN;
          });
    }
    return column(DataType.BOOLEAN);
  }

  private void noteParameters(Expr typed) {
    Expr operand = typed instanceof Expr.Cast cast ? cast.operand() : typed;
    if (!(operand instanceof Expr.Parameter parameter)) {
      typed.operands().forEach(this::noteParameters);
    } else if (typed.type().kind() != DataType.Kind.NULL) {
      parameterTypes.putIfAbsent(parameter.index(), typed.type());
    }
  }

  private static Expr column(DataType type) {
    return new Expr.Column(0, type);
  }
}
