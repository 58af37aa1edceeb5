package dev.parquetjdbc.parquet;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.memory.MemoryBudget;
import dev.parquetjdbc.vectors.scan.FilterChain;
import dev.parquetjdbc.vectors.scan.Predicate;
import dev.parquetjdbc.vectors.scan.Range;
import dev.parquetjdbc.vectors.scan.RowFilter;
import dev.parquetjdbc.vectors.scan.Scalar;
import dev.parquetjdbc.vectors.scan.ScanContext;
import dev.parquetjdbc.vectors.scan.ScanCounters;
import dev.parquetjdbc.vectors.scan.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Says which rows of a file to read. For one thread at a time. */
public final class Scan {
  private final ParquetFile file;
  private final int outputCount;

  /** The selected columns, and then those that only conditions use. */
  private final List<FieldPath> columns;

  private final List<Predicate> conditions = new ArrayList<>();
  private int[] rowGroups;
  private int batchSize = Batch.DEFAULT_ROWS;

  Scan(ParquetFile file, List<FieldPath> selected) {
    this.file = file;
    outputCount = selected.size();
    columns = new ArrayList<>(selected);
    rowGroups = IntStream.range(0, file.footer().rowGroupCount()).toArray();
  }

  /** Keeps only the rows whose value in a column, selected or not, is in the set. */
  public Scan where(String column, ValueSet values) {
    return where(new Predicate.In(0, values), column);
  }

  /** Keeps only the rows that satisfy a predicate, whose column numbers index {@code names}. */
  public Scan where(Predicate predicate, String... names) {
    Predicate renumbered =
        predicate.mapLeaves(
            test ->
                new Predicate.In(comparable(names[test.column()], test.values()), test.values()));
    conditions.addAll(renumbered instanceof Predicate.And all ? all.terms() : List.of(renumbered));
    return this;
  }

  /** The index of a column, which must be of the same form as the values. */
  private int comparable(String name, ValueSet values) {
    FieldPath path = file.path(name);
    DataType type = typesOf(List.of(path)).get(0);
    for (Range range : values.ranges()) {
      Scalar end = range.low() == null ? range.high() : range.low();
      if (end != null && !end.suits(type)) {
        throw Fault.TYPE_MISMATCH.error(
            "Column %s of %s is %s, and cannot be compared with %s",
            name, file.footer().fileName(), type, end);
      }
    }
    return indexOf(path);
  }

  private int indexOf(FieldPath path) {
    if (!columns.contains(path)) {
      columns.add(path);
    }
    return columns.indexOf(path);
  }

  /** Reads only these row groups, in this order. */
  public Scan rowGroups(int... indexes) {
    for (int index : indexes) {
      Objects.checkIndex(index, file.footer().rowGroupCount());
    }
    rowGroups = indexes.clone();
    return this;
  }

  /** The most rows in a batch. */
  public Scan batchSize(int rows) {
    if (rows < 1) {
      throw new IllegalArgumentException("A batch needs at least one row");
    }
    batchSize = rows;
    return this;
  }

  /** The types of the batches' columns. */
  public List<DataType> types() {
    return typesOf(columns.subList(0, outputCount));
  }

  private List<DataType> typesOf(List<FieldPath> paths) {
    return paths.stream().map(path -> file.footer().node(path).type()).toList();
  }

  /** The rows, in file order, within the JVM's shared memory budget. */
  public BatchStream batches() {
    return batches(
        new ScanContext(
            MemoryBudget.limitedTo(MemoryBudget.DEFAULT_LIMIT),
            new ScanCounters(),
            new Cancellation()));
  }

  /** The rows, in file order, with the caller's budget, counters and cancellation. */
  public BatchStream batches(ScanContext context) {
    List<FieldPath> paths = List.copyOf(columns);
    List<DataType> types = typesOf(paths);
    Predicate predicate = new Predicate.And(List.copyOf(conditions));
    List<RowFilter> filters =
        conditions.stream().map(condition -> PredicateFilter.of(condition, types)).toList();
    return new ScanStream(
        rowGroups,
        group ->
            file.cursor(
                new RowRange(group, 0, file.footer().rowCount(group)), paths, predicate, context),
        new FilterChain(filters, IntStream.range(0, outputCount).toArray(), paths.size()),
        batchSize,
        context.counters());
  }
}
