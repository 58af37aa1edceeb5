package dev.parquetjdbc.adapter.write;

import dev.parquetjdbc.adapter.Command;
import dev.parquetjdbc.adapter.Outcome;
import dev.parquetjdbc.adapter.ResultColumn;
import dev.parquetjdbc.adapter.sql.parser.Statement;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchBuilder;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Values;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows that an INSERT gives for each set of parameters in turn, counted as they are read. */
final class InsertedRows {
  private final Workplace workplace;
  private final Statement.Insert statement;
  private final List<List<Expr.Literal>> parameterSets;
  private final Cancellation cancellation;
  private final long[] counts;
  private final Set<String> warnings = new LinkedHashSet<>();

  InsertedRows(
      Workplace workplace,
      Statement.Insert statement,
      List<List<Expr.Literal>> parameterSets,
      Cancellation cancellation) {
    this.workplace = workplace;
    this.statement = statement;
    this.parameterSets = parameterSets;
    this.cancellation = cancellation;
    counts = new long[parameterSets.size()];
  }

  long[] counts() {
    return counts;
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  BatchStream open(Assignment assignment) {
    if (statement.isParameterRow()) {
      return parameterRows(assignment);
    }
    Command query = workplace.queries().apply(statement.source(), cancellation);
    return BatchStream.concat(
        IntStream.range(0, counts.length)
            .<Supplier<BatchStream>>mapToObj(set -> () -> run(query, set, assignment))
            .toList());
  }

  private BatchStream run(Command query, int set, Assignment assignment) {
    Outcome.Rows result = (Outcome.Rows) query.execute(parameterSets.get(set), 0, cancellation);
    warnings.addAll(result.warnings());
    return assignment
        .apply(result.columns().stream().map(ResultColumn::field).toList(), result.batches())
        .map(
            batch -> {
              counts[set] += batch.rowCount();
              return batch;
            });
  }

  /** Bare parameters need no plan. Each value goes from its own type to its column's. */
  private BatchStream parameterRows(Assignment assignment) {
    Arrays.fill(counts, 1);
    Iterator<List<Expr.Literal>> rest = parameterSets.iterator();
    return () -> {
      cancellation.check();
      BatchBuilder rows = new BatchBuilder(assignment.tableTypes());
      while (rest.hasNext()
          && rows.rowCount() < Batch.DEFAULT_ROWS
          && rows.retainedBytes() < 1 << 20) {
        List<Expr.Literal> values = rest.next();
        List<DataType> types = values.stream().map(Expr::type).toList();
        List<@Nullable Object> row =
            values.stream().<@Nullable Object>map(Expr.Literal::value).toList();
        rows.appendAll(assignment.apply(types, Values.batch(types, List.of(row))));
      }
      return rows.rowCount() == 0 ? null : rows.build();
    };
  }
}
