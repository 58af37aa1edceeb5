package dev.parquetjdbc.lake.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.delta.kernel.expressions.Literal;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FieldMetadata;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaColumnsTest extends DeltaFixture {
  private static final StructType SCALARS =
      new StructType()
          .add("b", BooleanType.BOOLEAN)
          .add("y", ByteType.BYTE)
          .add("h", ShortType.SHORT)
          .add("i", IntegerType.INTEGER)
          .add("l", LongType.LONG)
          .add("f", FloatType.FLOAT)
          .add("d", DoubleType.DOUBLE)
          .add("n", new DecimalType(30, 2))
          .add("s", StringType.STRING)
          .add("dt", DateType.DATE)
          .add("z", TimestampType.TIMESTAMP)
          .add("w", TimestampNTZType.TIMESTAMP_NTZ);
  private static final StructType POINT = new StructType().add("x", IntegerType.INTEGER);

  @Test
  void storedValuesOfEveryType() throws Exception {
    KernelTable table =
        create(
            SCALARS
                .add("p", POINT)
                .add("a", new ArrayType(POINT, true))
                .add("m", new MapType(StringType.STRING, LongType.LONG, true)),
            Map.of());
    table.insert(
        """
        {'b': true, 'y': -1, 'h': 2, 'i': 3, 'l': 4, 'f': 0.5, 'd': 0.1, 'n': 12.34, 's': 'text',
         'dt': '2024-02-29', 'z': '2024-01-01T00:00:00.000999Z', 'w': '2024-01-01T01:02:03.000999',
         'p': {'x': 1}, 'a': [{'x': 2}, null], 'm': {'k': 5}}""",
        "{}");

    assertSameAsKernel(table, 2);
    assertThat(
            rows(
                """
                SELECT i FROM t WHERE b AND y = -1 AND l = 4 AND f = 0.5 AND d = 0.1 AND n = 12.34
                  AND s = 'text' AND dt = DATE '2024-02-29' AND z > '2024-01-01 00:00:00.0005'
                  AND w > '2024-01-01 01:02:03.0005' AND t.p.x = 1 AND a IS NOT NULL"""))
        .containsExactly("3");
  }

  @Test
  void partitionValuesOfEveryType() throws Exception {
    StructType partitions = SCALARS.add("x", BinaryType.BINARY);
    KernelTable table =
        create(
            partitions.add("id", LongType.LONG),
            Map.of(),
            partitions.fieldNames().toArray(String[]::new));
    List<Literal> literals =
        List.of(
            Literal.ofBoolean(true),
            Literal.ofByte((byte) -128),
            Literal.ofShort((short) 300),
            Literal.ofInt(-5),
            Literal.ofLong(Long.MAX_VALUE),
            Literal.ofFloat(0.1f),
            Literal.ofDouble(Double.NaN),
            Literal.ofDecimal(new BigDecimal("12345678901234567890.12"), 30, 2),
            Literal.ofString("a b/c%20=+"),
            Literal.ofDate(19_000),
            Literal.ofTimestamp(1_700_000_000_123_456L),
            Literal.ofTimestampNtz(1_700_000_000_000_001L),
            Literal.ofBinary("abc".getBytes(UTF_8)));
    Map<String, Literal> values = new HashMap<>();
    Map<String, Literal> nulls = new HashMap<>();
    for (int i = 0; i < literals.size(); i++) {
      values.put(partitions.at(i).getName(), literals.get(i));
      nulls.put(partitions.at(i).getName(), Literal.ofNull(partitions.at(i).getDataType()));
    }
    table.insert(values, "{'id': 1}");
    table.insert(nulls, "{'id': 2}");

    assertSameAsKernel(table, 2);
    assertThat(rows("SELECT id FROM t WHERE d > 1e300 AND s LIKE 'a b/%'")).containsExactly("1");
    assertThat(rows("SELECT id FROM t WHERE z IS NULL")).containsExactly("2");
  }

  @Test
  void aPartitionValueOfTheWrongTypeIsNamed() throws Exception {
    KernelTable table = create(WORDS, Map.of(), "id");
    table.commit(
        "{'add': {'path': 'a', 'size': 1, 'modificationTime': 1, 'partitionValues': {'id': 'x'}}}");

    assertFails("SELECT * FROM t")
        .hasMessageContainingAll(table.commitFile(1).toString(), "'x'", "id BIGINT");
  }

  @Test
  void filesThatTheLogRulesOutAreNeverOpened() throws Exception {
    KernelTable table =
        create(WORDS.add("p", POINT).add("part", StringType.STRING), Map.of(), "part");
    table.insert(Map.of("part", Literal.ofString("a")), "{'id': 1, 'p': {'x': 1}}");
    table.insert(Map.of("part", Literal.ofString("b")), "{'id': 2, 'word': 'w', 'p': {'x': 2}}");
    Files.delete(table.folder().resolve(table.added(1).get("path").asText()));

    for (String condition : List.of("part = 'b'", "id > 1", "word IS NOT NULL", "t.p.x = 2")) {
      assertThat(rows("SELECT id FROM t WHERE " + condition)).containsExactly("2");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"name", "id"})
  void mappedColumnsSurviveRenamesAndDoNotReturnOnceDropped(String mode) throws Exception {
    KernelTable table = create(WORDS.add("p", POINT), Map.of("delta.columnMapping.mode", mode));
    table.insert("{'id': 1, 'word': 'dropped', 'p': {'x': 10}}");
    StructType old = table.snapshot().getSchema();
    StructField x = ((StructType) old.get("p").getDataType()).get("x");
    StructType renamed =
        new StructType()
            .add(old.get("p").withDataType(new StructType().add(renamed(x, "y"))))
            .add(renamed(old.get("id"), "code"));
    table.alter(renamed);
    table.alter(renamed.add("word", StringType.STRING, true, FieldMetadata.empty()));
    table.insert("{'code': 2, 'word': 'new', 'p': {'y': 20}}");

    assertSameAsKernel(table, 2);
    assertThat(rows("SELECT code, word FROM t WHERE t.p.y = 10")).containsExactly("1|null");
    assertThat(rows("SELECT id, word FROM t FOR VERSION AS OF 1")).containsExactly("1|dropped");
  }

  private static StructField renamed(StructField field, String name) {
    return new StructField(name, field.getDataType(), true, field.getMetadata());
  }

  @Test
  void widenedColumns() throws Exception {
    KernelTable table =
        create(
            new StructType().add("i", IntegerType.INTEGER).add("f", FloatType.FLOAT),
            Map.of("delta.columnMapping.mode", "name", "delta.enableTypeWidening", "true"));
    table.insert("{'i': 1, 'f': 0.1}");
    StructType old = table.snapshot().getSchema();
    table.alter(
        new StructType()
            .add(old.get("i").withDataType(LongType.LONG))
            .add(old.get("f").withDataType(DoubleType.DOUBLE)));
    table.insert("{'i': 5000000000, 'f': 0.1}");

    assertSameAsKernel(table, 2);
    assertThat(rows("SELECT i FROM t WHERE f > 0.1e0")).containsExactly("1");
  }
}
