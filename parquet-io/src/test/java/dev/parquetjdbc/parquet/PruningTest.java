package dev.parquetjdbc.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.parquet.schema.Node;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.scan.Predicate;
import dev.parquetjdbc.vectors.scan.Range;
import dev.parquetjdbc.vectors.scan.Scalar;
import dev.parquetjdbc.vectors.scan.ScanContext;
import dev.parquetjdbc.vectors.scan.ScanCounters.Counter;
import dev.parquetjdbc.vectors.scan.ValueSet;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PruningTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"DICTIONARY", "VERSION_2_DICTIONARY_THAT_FILLS_UP"})
  void pruningNeverChangesTheRowsOfAParquetJavaFile(Layout layout) throws IOException {
    Path path = folder.resolve("t.parquet");
    TestFiles.writeRandom(path, Shape.everything(), 1500, layout);
    checkRandomPredicates(path);
  }

  @Test
  void pruningNeverChangesTheRowsOfADuckDbFile() throws SQLException {
    String query =
        """
        SELECT (n % 120)::TINYINT a, (abs(n) % 250)::UTINYINT b, (n + 4294966000)::UINTEGER c, (n * 0.01)::DECIMAL(9,2) d,
          (n * 1e20)::DECIMAL(38,2) e, CASE WHEN n = 7 THEN 'NaN'::DOUBLE WHEN n = -300 THEN '-0.0'::DOUBLE ELSE n / 4 END f,
          (n / 4)::FLOAT g, CASE WHEN n % 5 != 0 THEN chr((300 + n)::INT + 400) END h, DATE '2000-01-01' + n::INT i,
          TIME '12:00' + INTERVAL (n) SECOND j, TIMESTAMP '2000-01-01' + INTERVAL (n) HOUR k, md5(n::VARCHAR)::UUID l,
          CASE WHEN n > 0 THEN {'x': CASE WHEN n < 400 THEN n END} END m, INTERVAL (abs(n)) DAY o, (n % 100)::SMALLINT p
        FROM (SELECT range // 16 * 3 - 570 AS n FROM range(6144))""";
    checkRandomPredicates(
        TestFiles.writeWithDuckDb(folder.resolve("t.parquet"), query, "ROW_GROUP_SIZE 2048"));
  }

  private static void checkRandomPredicates(Path path) {
    Random random = new Random(7);
    ScanContext context = TestFiles.context();
    try (ParquetFile file = ParquetFile.open(path)) {
      String[] names =
          file.footer().schema().leaves().stream()
              .filter(leaf -> leaf.repetitionLevel() == 0)
              .map(Node.Leaf::path)
              .toArray(String[]::new);
      List<DataType> types = file.select(names).types();
      List<List<Object>> all = TestFiles.rows(file.select(names), TestFiles.context());
      List<List<Scalar>> scalars =
          all.stream()
              .map(
                  row ->
                      IntStream.range(0, names.length)
                          .mapToObj(
                              i -> row.get(i) == null ? null : Scalar.of(types.get(i), row.get(i)))
                          .toList())
              .toList();
      for (int round = 0; round < 150; round++) {
        Predicate predicate = randomPredicate(scalars, random, 2);
        int shown = random.nextInt(names.length);
        List<List<Object>> expected =
            IntStream.range(0, all.size())
                .filter(row -> holds(predicate, scalars.get(row)))
                .mapToObj(row -> all.get(row).subList(shown, shown + 1))
                .toList();

        assertThat(TestFiles.rows(file.select(names[shown]).where(predicate, names), context))
            .as("%s", predicate)
            .isEqualTo(expected);
      }
    }
    assertThat(context.counters().get(Counter.ROW_GROUPS_SKIPPED)).isGreaterThan(15);
  }

  private static boolean holds(Predicate predicate, List<Scalar> row) {
    if (predicate instanceof Predicate.In test) {
      Scalar value = row.get(test.column());
      return value == null ? test.values().containsNull() : test.values().contains(value);
    }
    return predicate instanceof Predicate.And all
        ? all.terms().stream().allMatch(term -> holds(term, row))
        : ((Predicate.Or) predicate).terms().stream().anyMatch(term -> holds(term, row));
  }

  private static Predicate randomPredicate(List<List<Scalar>> rows, Random random, int depth) {
    if (depth > 0 && random.nextInt(3) == 0) {
      List<Predicate> terms =
          List.of(
              randomPredicate(rows, random, depth - 1), randomPredicate(rows, random, depth - 1));
      return random.nextBoolean() ? new Predicate.And(terms) : new Predicate.Or(terms);
    }
    int column = random.nextInt(rows.get(0).size());
    Scalar value = rows.get(random.nextInt(rows.size())).get(column);
    ValueSet values =
        value == null
            ? ValueSet.ONLY_NULL
            : ValueSet.of(
                random.nextBoolean()
                    ? Range.point(value)
                    : Range.above(value, random.nextBoolean()));
    return new Predicate.In(
        column,
        random.nextInt(3) == 0 ? values.complement().withNull(random.nextBoolean()) : values);
  }

  private static ValueSet only(long value) {
    return ValueSet.of(Range.point(Scalar.Exact.of(value, 0)));
  }

  @Test
  void thePageIndexLeavesOnePageOfEachColumn() throws IOException {
    Path path =
        TestFiles.write(
            folder.resolve("t.parquet"),
            "{ required int32 id; required int32 twice; }",
            1200,
            Layout.PLAIN,
            (row, index) -> row.append("id", index).append("twice", 2 * index));
    ScanContext context = TestFiles.context();

    try (ParquetFile file = ParquetFile.open(path)) {
      assertThat(TestFiles.rows(file.select("twice").where("id", only(1000)), context))
          .containsExactly(List.of(2000));
    }

    assertThat(context.counters().get(Counter.ROW_GROUPS_SKIPPED)).isEqualTo(1);
    assertThat(context.counters().get(Counter.PAGES_READ)).isEqualTo(2);
    assertThat(context.counters().get(Counter.PAGES_SKIPPED)).isEqualTo(4 * 9 - 2);
  }

  @ParameterizedTest
  @EnumSource(names = {"PLAIN", "DICTIONARY"})
  void aBloomFilterOrADictionaryRulesOutAValueWithinTheBounds(Layout layout) throws IOException {
    Path path =
        TestFiles.write(
            folder.resolve("t.parquet"),
            "{ required int64 even; }",
            1200,
            builder -> {
              layout.accept(builder);
              builder.withBloomFilterEnabled(layout == Layout.PLAIN);
            },
            (row, index) -> row.add(0, 2L * (index % 10)));
    ScanContext context = TestFiles.context();

    try (ParquetFile file = ParquetFile.open(path)) {
      assertThat(TestFiles.rows(file.selectAll().where("even", only(7)), context)).isEmpty();
    }

    assertThat(context.counters().get(Counter.ROW_GROUPS_SKIPPED)).isEqualTo(2);
    assertThat(context.counters().get(Counter.PAGES_READ)).isZero();
  }
}
