package dev.parquetjdbc.engine.sort;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.pipeline.Execution;
import dev.parquetjdbc.engine.pipeline.Pipeline;
import dev.parquetjdbc.engine.plan.Plan;
import dev.parquetjdbc.engine.table.Split;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.scan.Match;
import dev.parquetjdbc.vectors.scan.Predicate;
import dev.parquetjdbc.vectors.scan.Scalar;
import dev.parquetjdbc.vectors.scan.ValueSet;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A top-N straight over a scan. It reads only the keys and what the filter needs, from the most
 * promising splits first, to learn where the winning rows are; then it fetches just those.
 */
final class ScanTopN {
  /** A row's place is its split's number above this many bits of its position in the split. */
  static final int POSITION_BITS = 40;

  private final Plan.Scan scan;
  private final List<Expr> outputs;
  private final int count;
  private final Execution execution;
  private final SplitSearch.Goal goal;
  private final List<Split> splits;
  private final List<SplitSearch> searches = new CopyOnWriteArrayList<>();
  private final Queue<SplitSearch> idle = new ConcurrentLinkedQueue<>();

  private ScanTopN(
      Plan.Scan scan,
      List<Expr> outputs,
      List<Expr> values,
      List<SortColumn> keys,
      int count,
      Execution execution) {
    this.scan = scan;
    this.outputs = outputs;
    this.count = count;
    this.execution = execution;
    goal = SplitSearch.Goal.of(scan, execution.simplify(scan.filter()), values, keys, count);
    splits = execution.splits(scan, goal.implied());
  }

  /** Null unless the input is a scan, perhaps projected, whose keys can be computed twice. */
  static @Nullable ScanTopN of(Plan input, KeyedRows keyed, int count, Execution execution) {
    List<Expr> columns = keyed.columns();
    Plan source = input;
    if (source instanceof Plan.Project project) {
      columns = substitute(columns, project.expressions()::get);
      source = project.input();
    }
    if (!(source instanceof Plan.Scan scan)) {
      return null;
    }
    List<DataType> types = scan.types();
    List<Expr> overScan =
        substitute(columns, i -> new Expr.Column(scan.outputs().get(i), types.get(i)));
    List<Expr> values =
        keyed.keys().stream().map(key -> execution.simplify(overScan.get(key.column()))).toList();
    if (!values.stream().allMatch(Expr.Column.class::isInstance)) {
      return null;
    }
    return new ScanTopN(
        scan, overScan.subList(0, keyed.inputWidth()), values, keyed.keys(), count, execution);
  }

  private static List<Expr> substitute(List<Expr> expressions, IntFunction<Expr> columns) {
    return expressions.stream()
        .map(expression -> expression.mapColumns(column -> columns.apply(column.index())))
        .toList();
  }

  /** The input's first rows by the keys, in the order of the scan. */
  Pipeline winners() {
    search();
    long[] places = winningPlaces();
    int[] starts =
        IntStream.rangeClosed(0, places.length)
            .filter(
                i -> i == 0 || i == places.length || splitOf(places[i - 1]) != splitOf(places[i]))
            .toArray();
    int[] used =
        outputs.stream()
            .flatMapToInt(output -> Arrays.stream(output.columns()))
            .distinct()
            .sorted()
            .toArray();
    Predicate predicate = goal.predicate(goal.threshold().values());
    Pipeline fetched =
        Pipeline.of(
            starts.length - 1,
            morsel ->
                new RowFetcher(
                    splits.get(splitOf(places[starts[morsel]])).open(predicate),
                    used,
                    Arrays.stream(places, starts[morsel], starts[morsel + 1])
                        .map(place -> place & ((1L << POSITION_BITS) - 1))
                        .toArray(),
                    execution));
    return execution.project(
        fetched,
        substitute(
            outputs,
            i -> new Expr.Column(Arrays.binarySearch(used, i), scan.columns().get(i).type())));
  }

  private static int splitOf(long place) {
    return (int) (place >>> POSITION_BITS);
  }

  private void search() {
    SplitRanking ranking = new SplitRanking(splits, goal.scanColumn(), goal.keys().get(0));
    int first = searchLeader(ranking) ? 1 : 0;
    execution
        .scheduler()
        .forEach(
            splits.size() - first,
            i -> {
              int split = ranking.split(first + i);
              if (!search(split, wanted(split))) {
                splits.get(split).skipped();
              }
            });
  }

  /**
   * If the best split seems to hold all the winners near one end of its range, as in a table sorted
   * by the key, searches that end first and alone, so that the rest may need no reading at all.
   */
  private boolean searchLeader(SplitRanking ranking) {
    Scalar guess = ranking.guessThreshold(count);
    if (guess == null) {
      return false;
    }
    ValueSet end = goal.threshold().upTo(guess, true);
    int leader = ranking.split(0);
    search(leader, end);
    if (goal.threshold().row() == null) {
      search(leader, end.complement());
    }
    return true;
  }

  /** The values of the first key with which a row of this split could still win. */
  private ValueSet wanted(int split) {
    Batch last = goal.threshold().row();
    if (last == null) {
      return goal.threshold().values();
    }
    int keyCount = goal.keys().size() - 1;
    long place = ((LongVector) last.column(keyCount)).values()[0];
    return goal.threshold().upTo(last, keyCount > 1 || split <= splitOf(place));
  }

  /** Returns false if the split's summaries show that it need not be read. */
  private boolean search(int split, ValueSet wanted) {
    if (goal.predicate(wanted).match(splits.get(split)::summary) == Match.NONE) {
      return false;
    }
    SplitSearch search = idle.poll();
    if (search == null) {
      search = new SplitSearch(goal, execution);
      searches.add(search);
    }
    search.search(splits.get(split), (long) split << POSITION_BITS, wanted);
    idle.add(search);
    return true;
  }

  private long[] winningPlaces() {
    List<Candidates> candidates = searches.stream().map(SplitSearch::candidates).toList();
    candidates.forEach(Candidates::finish);
    LongStream.Builder places = LongStream.builder();
    try (Pipeline best =
            TopNOperator.best(candidates, goal.types(), goal.keys(), count, execution);
        Pipeline.Reader rows = best.newReader()) {
      rows.begin(0);
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        LongVector column = (LongVector) batch.column(goal.keys().size() - 1).flatten(Scratch.HEAP);
        Arrays.stream(column.values(), 0, batch.rowCount()).forEach(places);
      }
    }
    return places.build().sorted().toArray();
  }
}
