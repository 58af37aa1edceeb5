package dev.parquetjdbc.differential.random;

import static java.util.stream.Collectors.joining;

import dev.parquetjdbc.differential.Oracle;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Random tables {@code t0} to {@code t5}, from nearly empty to several batches long. */
final class Tables {
  static final int MOST_ROWS = 5000;

  private static final int[][] SIZES = {
    {0, 2}, {4, 12}, {8, 12}, {15, 30}, {30, 60}, {200, MOST_ROWS}
  };
  private static final Column ID = new Column("id", Kind.INT);

  private record Field(String name, Kind kind, String type) {
    Field(String name, Kind kind) {
      this(name, kind, kind.type);
    }
  }

  private static final List<Field> FIELDS =
      List.of(
          new Field("k", Kind.INT),
          new Field("n", Kind.INT, "BIGINT"),
          new Field("b", Kind.BOOL),
          new Field("i8", Kind.BIG, "TINYINT"),
          new Field("i16", Kind.BIG, "SMALLINT"),
          new Field("i32", Kind.BIG, "INTEGER"),
          new Field("i64", Kind.BIG),
          new Field("u32", Kind.BIG, "UINTEGER"),
          new Field("d9", Kind.DEC),
          new Field("d15", Kind.DEC, "DECIMAL(15,3)"),
          new Field("d30", Kind.WIDE),
          new Field("f32", Kind.DOUBLE, "REAL"),
          new Field("f64", Kind.DOUBLE),
          new Field("s", Kind.TEXT),
          new Field("v", Kind.TEXT),
          new Field("dt", Kind.DATE),
          new Field("tm", Kind.TIME),
          new Field("ts", Kind.TIMESTAMP),
          new Field("ms", Kind.TIMESTAMP, "TIMESTAMP_MS"),
          new Field("ns", Kind.NANOS),
          new Field("tz", Kind.INSTANT),
          new Field("bin", Kind.BLOB),
          new Field("u", Kind.UUID),
          new Field("li", Kind.INTS),
          new Field("ls", Kind.TEXTS),
          new Field("st", Kind.STRUCT),
          new Field("m", Kind.MAP));

  private final List<Relation> relations = new ArrayList<>();
  private final List<String> definitions = new ArrayList<>();

  Tables(Dice dice) {
    List<Column> columns =
        Scope.concat(
            List.of(ID), FIELDS.stream().map(f -> new Column(f.name(), f.kind())).toList());
    long sharedSeed = dice.between(0, 1 << 30);
    for (int[] size : SIZES) {
      int rows = dice.between(size[0], size[1]);
      String name = "t" + relations.size();
      relations.add(new Relation(name, columns, List.of(ID), rows));
      definitions.add(
          "CREATE TABLE %s AS SELECT CAST(i AS INTEGER) AS id, %s FROM range(%d) r(i)"
              .formatted(
                  name,
                  FIELDS.stream()
                      .map(field -> cells(dice, sharedSeed, field, rows))
                      .collect(joining(", ")),
                  rows));
    }
  }

  List<Relation> relations() {
    return relations;
  }

  void create(Oracle oracle) throws SQLException {
    for (String definition : definitions) {
      oracle.execute(definition);
    }
  }

  /** Draws from a pool of constants: at random, or in sorted runs that statistics can skip. */
  private static String cells(Dice dice, long sharedSeed, Field field, int rows) {
    // Tables mostly draw the same constants, so that joins on any column find matches.
    Dice constants = dice.chance(70) ? new Dice(sharedSeed + field.name().hashCode()) : dice;
    int size = dice.pick(List.of(1, 3, 6, 6, 12, 12, 24));
    int nullPercent = dice.pick(List.of(0, 0, 0, 10, 10, 25, 25, 70));
    String pool =
        Stream.generate(
                () ->
                    dice.chance(nullPercent)
                        ? "NULL"
                        : Expressions.literal(constants, field.kind()))
            .limit(size)
            .map(value -> "TRY_CAST(" + value + " AS " + field.type() + ")")
            .collect(joining(", ", "[", "]"));
    return dice.chance(30) && field.kind().isScalar()
        ? "list_sort(%s)[1 + i * %d // %d] AS %s".formatted(pool, size, rows + 1, field.name())
        : "%s[1 + CAST(hash(i + %d) %% %d AS BIGINT)] AS %s"
            .formatted(pool, dice.between(0, 1 << 30), size, field.name());
  }
}
