package dev.parquetjdbc.parquet;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Rows;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.scan.Predicate;
import dev.parquetjdbc.vectors.scan.RowFilter;
import java.util.Arrays;
import java.util.List;

/** Tests rows against an AND or an OR, by counting the terms that each satisfies. */
final class PredicateFilter implements RowFilter {
  private final List<RowFilter> terms;
  private final int needed;
  private final int[] columns;
  private final Scratch scratch = new Scratch();

  private PredicateFilter(List<Predicate> predicates, int needed, List<DataType> types) {
    this.needed = needed;
    terms = predicates.stream().map(term -> of(term, types)).toList();
    columns =
        terms.stream()
            .flatMapToInt(term -> Arrays.stream(term.columns()))
            .distinct()
            .sorted()
            .toArray();
  }

  static RowFilter of(Predicate predicate, List<DataType> types) {
    if (predicate instanceof Predicate.In test) {
      return RowFilter.on(test.column(), test.values().selector(types.get(test.column())));
    }
    return predicate instanceof Predicate.And all
        ? new PredicateFilter(all.terms(), all.terms().size(), types)
        : new PredicateFilter(((Predicate.Or) predicate).terms(), 1, types);
  }

  @Override
  public int[] columns() {
    return columns;
  }

  @Override
  public int select(Batch inputs, int[] rows) {
    scratch.reset();
    int[] satisfied = Rows.repeat(0, inputs.rowCount(), scratch);
    for (RowFilter term : terms) {
      int[] places =
          Arrays.stream(term.columns())
              .map(column -> Arrays.binarySearch(columns, column))
              .toArray();
      for (int i = term.select(inputs.project(places), rows) - 1; i >= 0; i--) {
        satisfied[rows[i]]++;
      }
    }
    int count = 0;
    for (int row = 0; row < inputs.rowCount(); row++) {
      rows[count] = row;
      count += satisfied[row] >= needed ? 1 : 0;
    }
    return count;
  }

  @Override
  public boolean canFail() {
    return false;
  }
}
