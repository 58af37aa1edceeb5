package dev.parquetjdbc.lake.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

/** What was not read is shown by taking it away. */
class IcebergPruningTest extends Warehouse {
  private static final LocalDateTime START = LocalDateTime.parse("1969-12-30T00:00");

  private static final Schema EVENTS =
      new Schema(
          optional(1, "id", Types.IntegerType.get()),
          optional(2, "seen", Types.TimestampType.withoutZone()),
          optional(3, "word", Types.StringType.get()),
          optional(4, "score", Types.DoubleType.get()),
          optional(5, "price", Types.DecimalType.of(9, 2)));

  @Test
  void manifestsOfOtherPartitionsAreNotOpened() throws Exception {
    WrittenTable table =
        WrittenTable.create(
            root.resolve("t"), EVENTS, PartitionSpec.builderFor(EVENTS).day("seen").build(), 2);
    table.append(table.row(1, START));
    ManifestFile first = table.table().currentSnapshot().allManifests(table.table().io()).get(0);
    table.append(table.row(2, START.plusDays(3)));
    Files.delete(Path.of(first.path()));

    assertThat(column("SELECT id FROM t WHERE seen >= TIMESTAMP '1970-01-01 00:00:00'"))
        .containsExactly(2);
    assertRefused("SELECT * FROM t", first.path());
  }

  @Test
  void planningAJoinReadsOnlySomeManifests() throws Exception {
    WrittenTable table =
        WrittenTable.create(
            root.resolve("t"), PEOPLE, PartitionSpec.builderFor(PEOPLE).identity("id").build(), 2);
    for (int id = 0; id < 9; id++) {
      table.append(table.row(id, "name", "team"));
    }
    Files.delete(
        Path.of(table.table().currentSnapshot().allManifests(table.table().io()).get(1).path()));

    assertThat(
            column(
                "SELECT b.id FROM t a JOIN t b USING (team) JOIN t c USING (team) WHERE a.id = 1 AND b.id = 2 AND c.id = 3"))
        .containsExactly(2);
  }

  @Test
  void filesOfOtherBucketsAreNotOpened() throws Exception {
    WrittenTable table =
        WrittenTable.create(
            root.resolve("t"), PEOPLE, PartitionSpec.builderFor(PEOPLE).bucket("id", 4).build(), 2);
    List<Record> rows = new ArrayList<>(people(table, 0, 100));
    Collections.swap(rows, 0, 50);
    List<DataFile> files = table.append(rows);
    for (DataFile file : files.subList(1, files.size())) {
      Files.delete(Path.of(file.location()));
    }

    assertThat(column("SELECT name FROM t WHERE id = 50")).containsExactly("name 50");
    assertThat(column("EXPLAIN ANALYZE SELECT name FROM t WHERE id = 50").toString())
        .contains("files_read=1 files_skipped=3");
  }

  @Test
  void filesWhoseBoundsRuleThemOutAreNotOpened() throws Exception {
    WrittenTable table = people(2);
    Path first = Path.of(table.append(people(table, 1, 5)).get(0).location());
    table.append(people(table, 5, 8));
    Files.delete(first);

    assertThat(column("SELECT id FROM t WHERE id > 5")).containsExactly(6, 7);
    assertThat(column("SELECT id FROM t WHERE name IS NULL OR name LIKE 'name 5%'"))
        .containsExactly(5, 7);
    assertRefused("SELECT count(*) FROM t", first.toString(), "missing");
  }

  @Test
  void pruningNeverChangesAnAnswerAsSpecsEvolve() throws Exception {
    WrittenTable table =
        WrittenTable.create(
            root.resolve("t"), EVENTS, PartitionSpec.builderFor(EVENTS).day("seen").build(), 2);
    Random random = new Random(2);
    table.append(events(table, random));
    table
        .table()
        .updateSpec()
        .removeField("seen_day")
        .addField(Expressions.truncate("word", 1))
        .addField(Expressions.truncate("id", 10))
        .commit();
    table.append(events(table, random));
    table
        .table()
        .updateSpec()
        .removeField("word_trunc_1")
        .removeField("id_trunc_10")
        .addField("score")
        .addField(Expressions.bucket("price", 2))
        .commit();
    table.append(events(table, random));
    assertReadsAsIcebergDoes(table, 120);
    connection.createStatement().execute("CREATE TABLE plain AS SELECT * FROM t");

    for (String condition :
        List.of(
            "id >= -2147483648",
            "id <= 2147483647",
            "id < 5000000000",
            "id > -0.5",
            "id < 0",
            "id IN (-10, 0, 9)",
            "id <> 3",
            "id IS NULL",
            "seen < TIMESTAMP '1969-12-31 00:00:00'",
            "seen >= TIMESTAMP '1969-12-31 23:59:59.9999995'",
            "CAST(seen AS DATE) = DATE '1969-12-31'",
            "seen IS NULL OR id = 1",
            "word > 'ｚ'",
            "word < '😀'",
            "word LIKE 'a%'",
            "word = ''",
            "word NOT IN ('ab', '')",
            "score > 1e300",
            "score = 0",
            "score < 1",
            "score IS NOT NULL",
            "price = 1.5",
            "price IN (0.25, 1.255)",
            "price > 1.499")) {
      String sql = "SELECT * FROM %s WHERE " + condition.replace("%", "%%");
      assertThat(query(sql.formatted("t")))
          .as(condition)
          .isNotEmpty()
          .isEqualTo(query(sql.formatted("plain")));
    }
  }

  private static List<Record> events(WrittenTable table, Random random) {
    return IntStream.range(0, 40)
        .mapToObj(
            row ->
                table.row(
                    any(random, -10, -1, 0, 1, 3, 9, null),
                    any(random, START, START.plusHours(30), START.plusDays(2), null),
                    any(random, "", "ab", "ｚｚ", "😀", null),
                    any(random, -0.0, 0.0, 2.0, Double.NaN, null),
                    any(random, new BigDecimal("0.25"), new BigDecimal("1.50"), null)))
        .toList();
  }

  private static Object any(Random random, Object... values) {
    return values[random.nextInt(values.length)];
  }
}
