package dev.parquetjdbc.engine.sort;

import dev.parquetjdbc.engine.expr.Conditions;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.expr.Projection;
import dev.parquetjdbc.engine.pipeline.Execution;
import dev.parquetjdbc.engine.plan.Plan;
import dev.parquetjdbc.engine.table.Split;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.scan.ColumnCursor;
import dev.parquetjdbc.vectors.scan.FilterChain;
import dev.parquetjdbc.vectors.scan.Predicate;
import dev.parquetjdbc.vectors.scan.RowFilter;
import dev.parquetjdbc.vectors.scan.Selector;
import dev.parquetjdbc.vectors.scan.ValueSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks through splits, one at a time, for the keys and places of rows that may win a top-N. */
final class SplitSearch {
  private final Goal goal;
  private final Execution execution;
  private final Candidates candidates;
  private final Projection projection;
  private final FilterChain chain;
  private final Scratch scratch = new Scratch();
  private final RowFilter isWanted;
  private Selector wantedValues = (vector, rows) -> 0;

  /**
   * What all the searches of a scan share. Candidates have a column for each key and then their
   * place, which is also their last key, since the splits are not read in order.
   *
   * @param values the candidates' columns, from the scan's and from the place, which follows those
   * @param scanColumn the first key, or -1 if no summary describes it
   */
  record Goal(
      Expr filter,
      Predicate implied,
      List<Expr> values,
      List<SortColumn> keys,
      int count,
      int scanColumn,
      int placeColumn,
      Threshold threshold) {
    static Goal of(
        Plan.Scan scan, Expr filter, List<Expr> keyValues, List<SortColumn> orders, int count) {
      int placeColumn = scan.columns().size();
      List<Expr> values = new ArrayList<>(keyValues);
      values.add(new Expr.Column(placeColumn, DataType.BIGINT));
      List<SortColumn> keys = new ArrayList<>(SortColumn.renumbered(orders));
      keys.add(SortColumn.ascending(keys.size()));
      int scanColumn =
          values.get(0) instanceof Expr.Column first && !first.type().isNested()
              ? first.index()
              : -1;
      Threshold threshold = new Threshold(values.stream().map(Expr::type).toList(), keys);
      return new Goal(
          filter,
          Conditions.implied(filter),
          values,
          keys,
          count,
          scanColumn,
          placeColumn,
          threshold);
    }

    List<DataType> types() {
      return values.stream().map(Expr::type).toList();
    }

    /** What is true of the rows that pass the filter and whose first key is wanted. */
    Predicate predicate(ValueSet wanted) {
      return scanColumn < 0 || wanted.equals(Threshold.EVERYTHING)
          ? implied
          : new Predicate.And(List.of(implied, new Predicate.In(scanColumn, wanted)));
    }
  }

  SplitSearch(Goal goal, Execution execution) {
    this.goal = goal;
    this.execution = execution;
    candidates = new Candidates(goal.types(), goal.keys, goal.count, goal.threshold, execution);
    int[] used =
        goal.values.stream()
            .flatMapToInt(value -> Arrays.stream(value.columns()))
            .distinct()
            .sorted()
            .toArray();
    projection =
        new Projection(
            goal.values.stream()
                .map(
                    value ->
                        value.mapColumns(
                            column ->
                                new Expr.Column(
                                    Arrays.binarySearch(used, column.index()), column.type())))
                .toList(),
            execution.environment());
    isWanted = RowFilter.on(goal.scanColumn, (vector, rows) -> wantedValues.select(vector, rows));
    List<RowFilter> filters = new ArrayList<>();
    if (goal.scanColumn >= 0) {
      filters.add(isWanted);
    }
    for (Expr term : Conditions.conjuncts(goal.filter)) {
      filters.add(Conditions.filter(term, execution.environment()));
    }
    chain = new FilterChain(filters, used, goal.placeColumn + 1);
  }

  Candidates candidates() {
    return candidates;
  }

  /** Offers the rows of a split whose first key is wanted, and brings the threshold up to date. */
  void search(Split split, long firstPlace, ValueSet wanted) {
    try (ColumnCursor cursor = split.open(goal.predicate(wanted))) {
      FilterChain.Columns columns =
          (column, rows, count) ->
              column == goal.placeColumn
                  ? places(firstPlace + cursor.position(), rows, count)
                  : cursor.read(column, rows, count);
      ValueSet applied = null;
      for (int size; (size = cursor.advance(execution.batchSize())) > 0; ) {
        execution.environment().cancellation().check();
        ValueSet latest = goal.threshold.values();
        if (goal.scanColumn >= 0 && !latest.equals(applied)) {
          applied = latest;
          want(wanted.intersect(latest));
        }
        Batch passing = chain.apply(columns, size);
        if (passing != null) {
          candidates.accept(projection.apply(passing));
        }
      }
    }
    candidates.share();
  }

  private void want(ValueSet values) {
    chain.setEnabled(isWanted, !values.equals(Threshold.EVERYTHING));
    wantedValues = values.selector(goal.values.get(0).type());
  }

  private Vector places(long first, int @Nullable [] rows, int count) {
    scratch.reset();
    long[] places = scratch.longs(count);
    for (int i = 0; i < count; i++) {
      places[i] = first + (rows == null ? i : rows[i]);
    }
    return new LongVector(places, null, count);
  }
}
