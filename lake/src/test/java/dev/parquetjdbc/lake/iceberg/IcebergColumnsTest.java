package dev.parquetjdbc.lake.iceberg;

import static dev.parquetjdbc.lake.iceberg.WrittenTable.struct;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.variants.ShreddedObject;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantMetadata;
import org.apache.iceberg.variants.Variants;
import org.junit.jupiter.api.Test;

class IcebergColumnsTest extends Warehouse {
  private static final LocalDateTime TIME = LocalDateTime.parse("1969-12-31T23:59:58.123456");

  private static final Schema SCALARS =
      new Schema(
          optional(1, "flag", Types.BooleanType.get()),
          optional(2, "small", Types.IntegerType.get()),
          optional(3, "large", Types.LongType.get()),
          optional(4, "single", Types.FloatType.get()),
          optional(5, "twice", Types.DoubleType.get()),
          optional(6, "money", Types.DecimalType.of(38, 2)),
          optional(7, "day", Types.DateType.get()),
          optional(8, "clock", Types.TimeType.get()),
          optional(9, "local", Types.TimestampType.withoutZone()),
          optional(10, "instant", Types.TimestampType.withZone()),
          optional(11, "nanos", Types.TimestampNanoType.withoutZone()),
          optional(12, "text", Types.StringType.get()),
          optional(13, "uuid", Types.UUIDType.get()),
          optional(14, "bytes", Types.BinaryType.get()),
          optional(15, "pair", Types.FixedType.ofLength(2)));

  private static Record scalars(WrittenTable table) {
    return table.row(
        true,
        -7,
        Long.MAX_VALUE,
        1.1f,
        Double.NaN,
        new BigDecimal("-123456789012345678901234567890.12"),
        TIME.toLocalDate(),
        LocalTime.parse("23:00:01.000002"),
        TIME,
        TIME.atOffset(ZoneOffset.UTC),
        TIME.plusNanos(789),
        "blåbær/😀",
        UUID.fromString("f79c3e09-677c-4bbd-a479-3f349cb785e7"),
        ByteBuffer.wrap(new byte[] {0, -1}),
        new byte[] {1, 2});
  }

  private static Types.StructType point(int id) {
    return Types.StructType.of(
        optional(id, "x", Types.IntegerType.get()), optional(id + 1, "y", Types.StringType.get()));
  }

  @Test
  void everyScalarTypeIsReadFromFiles() throws Exception {
    WrittenTable table = WrittenTable.create(root.resolve("t"), SCALARS, 3);
    table.append(scalars(table), table.row());

    assertReadsAsIcebergDoes(table, 2);
  }

  @Test
  void everyScalarTypeMayBeTheKeyOfDeletes() throws Exception {
    for (Types.NestedField key : SCALARS.columns()) {
      WrittenTable table = WrittenTable.create(root.resolve(key.name()), SCALARS, 3);
      table.append(scalars(table), table.row());
      table.commit(table.equalityDeletes(null, List.of(key.name()), scalars(table)));

      assertThat(column("SELECT small FROM \"" + key.name() + "\""))
          .as(key.name())
          .containsExactly((Object) null);
    }
  }

  @Test
  void partitionsKeepTheirValuesAndDeletesThroughPromotionsAndDrops() throws Exception {
    PartitionSpec spec =
        PartitionSpec.builderFor(SCALARS)
            .identity("flag")
            .identity("small")
            .identity("single")
            .build();
    WrittenTable table = WrittenTable.create(root.resolve("t"), SCALARS, spec, 3);
    DataFile file = table.append(table.row(true, 7, 1L, 1.1f), table.row(true, 7, 2L, 1.1f)).get(0);
    table.commit(table.equalityDeletes(file.partition(), List.of("large"), table.row(true, 7, 2L)));
    long narrow = table.snapshotId();
    String sql = "SELECT \"small\", \"single\" FROM t %s WHERE \"small\" = 7 AND \"single\" > 1";

    table.table().updateSchema().updateColumn("small", Types.LongType.get()).commit();
    table.table().updateSpec().removeField("flag").commit();
    table.table().updateSchema().deleteColumn("flag").commit();
    table.table().updateSchema().updateColumn("single", Types.DoubleType.get()).commit();

    assertThat(query(sql.formatted("FOR VERSION AS OF " + narrow)))
        .containsExactly(List.of(7, 1.1f));
    assertThat(query(sql.formatted(""))).containsExactly(List.of(7L, (double) 1.1f));
  }

  @Test
  void aRequiredFieldOfANullStructIsNull() throws Exception {
    Types.StructType place = Types.StructType.of(required(2, "x", Types.IntegerType.get()));
    WrittenTable table =
        WrittenTable.create(root.resolve("t"), new Schema(optional(1, "place", place)), 2);
    table.append(table.row(struct(place, 1)), table.row());

    assertThat(column("SELECT count(t.place.x) FROM t")).containsExactly(1L);
    assertThat(column("SELECT count(*) FROM t WHERE t.place.x IS NULL")).containsExactly(1L);
  }

  @Test
  void everyScalarTypeIsReadFromIdentityPartitions() throws Exception {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(SCALARS);
    SCALARS.columns().forEach(column -> spec.identity(column.name()));
    WrittenTable table = WrittenTable.create(root.resolve("t"), SCALARS, spec.build(), 3);
    table.append(scalars(table), table.row());

    assertThat(query("SELECT * FROM t"))
        .containsExactly(PlainValues.of(scalars(table)), PlainValues.of(table.row()));
    for (Types.NestedField column : SCALARS.columns()) {
      String sql =
          "SELECT small FROM t WHERE \"%1$s\" = (SELECT max(\"%1$s\") FROM t)"
              .formatted(column.name());
      assertThat(column(sql)).as(sql).containsExactly(-7);
    }
    try (Connection shown = connect(root, "instants=local&timeZone=Asia/Tokyo&uuidAsString=true")) {
      assertThat(
              query(
                  shown,
                  "SELECT instant, uuid FROM t WHERE instant > TIMESTAMP '1970-01-01 08:00:00' AND uuid > 'f7'"))
          .containsExactly(List.of(TIME.plusHours(9), "f79c3e09-677c-4bbd-a479-3f349cb785e7"));
    }
  }

  @Test
  void columnsGoByIdThroughRenamesDropsAndMoves() throws Exception {
    WrittenTable table = people(2);
    table.append(people(table, 0, 5));
    assertReadsAsIcebergDoes(table, 5);

    table.table().updateSchema().renameColumn("name", "was").commit();
    table.table().updateSchema().renameColumn("team", "name").commit();
    table.table().updateSchema().renameColumn("was", "team").moveAfter("id", "was").commit();
    assertReadsAsIcebergDoes(table, 5);
    assertThat(column("SELECT id FROM t WHERE team = 'name 2'")).containsExactly(2);

    table.table().updateSchema().deleteColumn("name").commit();
    table.table().updateSchema().addColumn("name", Types.StringType.get()).commit();
    table.append(table.row("new", 5, "again"));
    assertReadsAsIcebergDoes(table, 6);
    assertThat(column("SELECT count(name) FROM t")).containsExactly(1L);
  }

  @Test
  void promotedColumnsReadAndPruneOlderFiles() throws Exception {
    Schema schema =
        new Schema(
            optional(1, "n", Types.IntegerType.get()),
            optional(2, "f", Types.FloatType.get()),
            optional(3, "d", Types.DecimalType.of(5, 2)));
    WrittenTable table =
        WrittenTable.create(
            root.resolve("t"), schema, PartitionSpec.builderFor(schema).bucket("n", 4).build(), 2);
    table.append(table.row(-1, 0.1f, new BigDecimal("-1.50")));
    table
        .table()
        .updateSchema()
        .updateColumn("n", Types.LongType.get())
        .updateColumn("f", Types.DoubleType.get())
        .updateColumn("d", Types.DecimalType.of(30, 2))
        .commit();
    table.append(table.row(1L << 40, 0.1, new BigDecimal("1e25").setScale(2)));

    assertReadsAsIcebergDoes(table, 2);
    assertThat(column("SELECT n FROM t WHERE n = -1 AND f > 0.1e0 AND d < 0")).containsExactly(-1L);
  }

  @Test
  void nestedFieldsGoByIdAtEveryDepth() throws Exception {
    Schema schema =
        new Schema(
            required(1, "id", Types.IntegerType.get()),
            optional(2, "at", point(10)),
            optional(3, "path", Types.ListType.ofOptional(4, point(20))),
            optional(
                5, "named", Types.MapType.ofOptional(6, 7, Types.StringType.get(), point(30))));
    WrittenTable table = WrittenTable.create(root.resolve("t"), schema, 2);
    Record point = struct(point(0), 1, "one");
    table.append(
        table.row(1, point, Arrays.asList(point, null), Map.of("k", point)),
        table.row(2, null, List.of(), Map.of()),
        table.row(3));
    assertReadsAsIcebergDoes(table, 3);

    for (String parent : List.of("at", "path.element", "named.value")) {
      table.table().updateSchema().deleteColumn(parent + ".y").commit();
      table
          .table()
          .updateSchema()
          .updateColumn(parent + ".x", Types.LongType.get())
          .renameColumn(parent + ".x", "y")
          .commit();
      table
          .table()
          .updateSchema()
          .addColumn(parent, "x", Types.IntegerType.get())
          .moveFirst(parent + ".x")
          .commit();
    }
    assertReadsAsIcebergDoes(table, 3);
    assertThat(query("SELECT t.at.x, t.at.y, path[1].y, named['k'].y FROM t WHERE t.at.y = 1"))
        .containsExactly(Arrays.asList(null, 1L, 1L, 1L));
    try (Connection flat = connect(root, "nested=flatten")) {
      assertThat(query(flat, "SELECT \"at.y\", named FROM t WHERE \"at.y\" = 1"))
          .containsExactly(List.of(1L, "{\"k\":{\"x\":null,\"y\":1}}"));
    }
  }

  @Test
  void olderFilesTakeInitialDefaultsAtAnyDepth() throws Exception {
    WrittenTable table =
        WrittenTable.create(
            root.resolve("t"),
            new Schema(required(1, "id", Types.IntegerType.get()), optional(2, "place", point(10))),
            3);
    table.append(table.row(1, struct(point(0), 1, "one")), table.row(2));
    table
        .table()
        .updateSchema()
        .addRequiredColumn("level", Types.IntegerType.get(), Expressions.lit(7))
        .addColumn("since", Types.DateType.get(), Expressions.lit(1))
        .addColumn("place", "z", Types.StringType.get(), Expressions.lit("zero"))
        .commit();
    table.table().updateSchema().updateColumnDefault("level", Expressions.lit(8)).commit();
    table.append(table.row(3, null, 9, null));

    assertReadsAsIcebergDoes(table, 3);
    assertThat(column("SELECT place.z FROM t")).containsExactly("zero", null, null);
    assertThat(column("SELECT id FROM t WHERE place.z = 'zero' AND level = 7")).containsExactly(1);
    assertThat(query("SELECT count(place.z), min(level), max(since) FROM t"))
        .containsExactly(List.of(1L, 7, LocalDate.ofEpochDay(1)));
  }

  @Test
  void importedFilesGoByTheNameMappingAndTheirPartitions() throws Exception {
    WrittenTable table =
        WrittenTable.create(
            root.resolve("t"),
            PEOPLE,
            PartitionSpec.builderFor(PEOPLE).identity("team").build(),
            2);
    connection.createStatement().execute("COPY (SELECT 'Ada' AS name, 1 AS id) TO 'old.parquet'");
    table
        .table()
        .newAppend()
        .appendFile(
            DataFiles.builder(table.table().spec())
                .withInputFile(
                    table.table().io().newInputFile(root.resolve("old.parquet").toString()))
                .withFormat(FileFormat.PARQUET)
                .withPartitionPath("team=red")
                .withRecordCount(1)
                .build())
        .commit();
    assertRefused("SELECT * FROM t", "old.parquet", "no field ids");

    table
        .table()
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(PEOPLE)))
        .commit();
    table.table().updateSchema().renameColumn("name", "label").commit();
    assertThat(query("SELECT id, label, team FROM t")).containsExactly(List.of(1, "Ada", "red"));
  }

  @Test
  void variantsAreJsonAndUnknownsAreNull() throws Exception {
    Schema schema =
        new Schema(
            optional(1, "v", Types.VariantType.get()), optional(2, "u", Types.UnknownType.get()));
    WrittenTable table = WrittenTable.create(root.resolve("t"), schema, 3);
    VariantMetadata names = Variants.metadata("a");
    ShreddedObject object = Variants.object(names);
    object.put("a", Variants.of(1));
    table.append(table.row(Variant.of(names, object)));

    assertThat(query("SELECT * FROM t WHERE v > '{'"))
        .containsExactly(Arrays.asList("{\"a\":1}", null));
  }

  @Test
  void aTableWithoutSnapshotsHasColumnsAndNoRows() throws Exception {
    assertReadsAsIcebergDoes(people(2), 0);
    assertThat(column("DESCRIBE t")).containsExactly("id", "name", "team");
    assertThat(query("SELECT * FROM t a JOIN t b USING (id) JOIN t c USING (id)")).isEmpty();
  }
}
