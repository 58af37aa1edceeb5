package dev.parquetjdbc.engine.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.plan.Plan;
import dev.parquetjdbc.engine.plan.SortKey;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Values;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortOperatorTest {
  private static final long AMPLE = 256 << 20;
  private static final long TINY = 400 << 10;

  @TempDir Path directory;

  /** Random rows, and a sort of them. */
  private record Case(BatchTable table, List<SortKey> keys, List<List<Object>> sorted) {
    static Case of(Random random, int splits, int maxSplitRows) {
      RandomRows data = new RandomRows(random);
      List<DataType> types = data.types(3);
      List<Batch> batches = data.numberedBatches(types, splits, maxSplitRows);
      BatchTable table = new BatchTable(RandomRows.numbered(types), batches);
      List<SortColumn> keys = data.keys(4);
      return new Case(
          table,
          keys.stream()
              .map(
                  key ->
                      new SortKey(table.column(key.column()), key.descending(), key.nullsFirst()))
              .toList(),
          RandomRows.plainSort(RandomRows.numbered(types), batches, keys));
    }
  }

  private List<List<Object>> run(Plan plan, BatchTable table, int batchSize, long memory) {
    return BatchTable.run(plan, List.of(table), batchSize, memory, directory);
  }

  private static Plan top(long count, Plan input, List<SortKey> keys) {
    return new Plan.Limit(
        new Plan.Sort(input, keys),
        new Expr.Literal(DataType.BIGINT, 0L),
        new Expr.Literal(DataType.BIGINT, count));
  }

  /** The same rows, from something that is not a scan. */
  private static Plan notAScan(BatchTable table) {
    return new Plan.UnionAll(List.of(table.scan(0), table.scan(0, Expr.Literal.FALSE)));
  }

  @Test
  void sortsStablyInMemory() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed * 7919L);
      Case sort = Case.of(random, random.nextInt(8), 100);

      assertThat(
              run(
                  new Plan.Sort(sort.table.scan(0), sort.keys),
                  sort.table,
                  1 + random.nextInt(50),
                  AMPLE))
          .as("seed %d", seed)
          .isEqualTo(sort.sorted);
    }
  }

  @Test
  void sortsStablyThroughSeveralMergePasses() {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed * 7919L);
      Case sort = Case.of(random, 40, 300);

      assertThat(
              run(
                  new Plan.Sort(sort.table.scan(0), sort.keys),
                  sort.table,
                  1 + random.nextInt(200),
                  TINY))
          .as("seed %d", seed)
          .isEqualTo(sort.sorted);
    }
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void sortsLongKeysThatTogetherFarExceedTheBudget() {
    List<DataType> types = List.of(DataType.VARCHAR);
    List<List<String>> rows =
        new Random(1).ints(300).mapToObj(number -> List.of("x".repeat(10_000) + number)).toList();
    BatchTable table = new BatchTable(types, List.of(Values.batch(types, rows)));
    Plan plan = new Plan.Sort(table.scan(0), List.of(new SortKey(table.column(0), false, false)));

    assertThat(run(plan, table, 2, TINY))
        .isEqualTo(rows.stream().sorted(Comparator.comparing(row -> row.get(0))).toList());
  }

  @Test
  void topRowsAreExactlyThePrefixOfTheSort() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed * 7919L);
      Case sort = Case.of(random, random.nextInt(10), 150);
      int count = new int[] {0, 1, 2, 7, 40, 300, 1_000_000}[random.nextInt(7)];
      List<List<Object>> expected = sort.sorted.subList(0, Math.min(count, sort.sorted.size()));

      for (Plan input : List.of(sort.table.scan(0), notAScan(sort.table))) {
        assertThat(run(top(count, input, sort.keys), sort.table, 1 + random.nextInt(80), AMPLE))
            .as("seed %d", seed)
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void topRowsNeedNotFitInMemory() {
    for (int seed = 0; seed < 6; seed++) {
      Case sort = Case.of(new Random(seed * 7919L), 60, 400);

      for (Plan input : List.of(sort.table.scan(0), notAScan(sort.table))) {
        assertThat(run(top(6000, input, sort.keys), sort.table, 100, TINY))
            .as("seed %d", seed)
            .isEqualTo(sort.sorted.subList(0, 6000));
      }
    }
  }

  @Test
  void sortsByComputedKeysOverAProjectedAndFilteredScan() {
    List<DataType> types = List.of(DataType.BOOLEAN, DataType.INTEGER);
    List<List<Object>> rows =
        IntStream.range(0, 200).mapToObj(i -> List.<Object>of(i % 2 == 0, i)).toList();
    BatchTable table = new BatchTable(types, List.of(Values.batch(types, rows)));
    Plan evens = new Plan.Project(table.scan(0, table.column(0)), List.of(table.column(1)));
    Expr text = new Expr.Cast(new Expr.Column(0, DataType.INTEGER), DataType.VARCHAR, false);
    List<SortKey> keys = List.of(new SortKey(text, true, false));

    assertThat(run(top(2, evens, keys), table, 16, AMPLE))
        .containsExactly(List.of(98), List.of(96));
    assertThat(run(new Plan.Sort(evens, keys), table, 16, AMPLE))
        .startsWith(List.of(98), List.of(96))
        .hasSize(100);
  }

  @Test
  void theNewestRowsOfAnOrderedTableCostLittleReading() {
    List<Batch> batches =
        new RandomRows(new Random(1)).numberedBatches(List.of(DataType.VARCHAR), 20, 5000);
    BatchTable table = new BatchTable(List.of(DataType.VARCHAR, DataType.BIGINT), batches);
    long rowCount = batches.stream().mapToLong(Batch::rowCount).sum();

    List<List<Object>> rows =
        run(
            top(2, table.scan(0), List.of(new SortKey(table.column(1), true, false))),
            table,
            50,
            AMPLE);

    assertThat(rows).extracting(row -> row.get(1)).containsExactly(rowCount - 1, rowCount - 2);
    assertThat(table.valuesRead.get()).isLessThan(110);
  }
}
