package dev.parquetjdbc.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A random predicate keeps the same rows in WHERE, where it prunes, as in the select list, where it
 * cannot. The table is partitioned, and its files differ in their types and columns.
 */
class PruningPropertyTest {
  private static final int ROWS_PER_FILE = 2500;
  private static final int SPREAD = 60;
  private static final List<String> COMPARISONS =
      List.of("=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM");

  /** Its values and literals are functions of a small number. Without a type, a file lacks it. */
  private record Column(String name, List<String> types, IntFunction<String> literal) {}

  private static final List<Column> COLUMNS =
      List.of(
          new Column(
              "whole", List.of("int32 %s", "int64 %s", ""), n -> n % 3 == 0 ? n + ".5" : "" + n),
          new Column(
              "bloom",
              List.of("int32 %s", "float %s", "double %s"),
              n -> n % 2 == 0 ? "" + n : "'" + fraction(n) + "'::DOUBLE"),
          new Column(
              "unsigned",
              List.of("int32 %s (INTEGER(32,false))", "int64 %s (INTEGER(64,false))", "int32 %s"),
              n -> n % 2 == 0 ? Integer.toUnsignedString(n) : Long.toUnsignedString(n)),
          new Column(
              "price",
              List.of(
                  "int32 %s (DECIMAL(9,1))",
                  "fixed_len_byte_array(8) %s (DECIMAL(18,2))", "int32 %s"),
              n -> n + " * 0.05"),
          new Column(
              "word",
              List.of("binary %s (STRING)", "", "binary %s (STRING)"),
              n -> "'" + word(n) + "'"),
          new Column(
              "moment",
              List.of(
                  "int64 %s (TIMESTAMP(MILLIS,false))",
                  "int64 %s (TIMESTAMP(NANOS,false))", "int32 %s (DATE)"),
              n ->
                  "TIMESTAMP '1970-01-01' + INTERVAL '"
                      + n
                      + (n % 2 == 0 ? " milliseconds'" : " days'")),
          new Column("part", List.of("", "", ""), n -> "" + n % 3));

  private final Random random = new Random(Long.getLong("seed", 1));

  @Test
  void pruningNeverChangesTheRows(@TempDir Path root) throws IOException, SQLException {
    try (WrittenFolder folder = new WrittenFolder(root, "")) {
      for (int file = 0; file < 3; file++) {
        write(folder, file);
      }
      long skipped = 0;
      for (int round = 0; round < Integer.getInteger("rounds", 100); round++) {
        String predicate = predicate(2);
        String pruned = "SELECT count(*), sum(id) FROM t WHERE " + predicate;

        assertThat(folder.rows(pruned))
            .as(predicate)
            .isEqualTo(
                folder.rows(
                    "SELECT count(kept), sum(kept) FROM (SELECT CASE WHEN "
                        + predicate
                        + " THEN id END AS kept FROM t)"));
        skipped += folder.count("row_groups_skipped", pruned);
      }
      assertThat(skipped).isGreaterThan(50);
    }
  }

  private void write(WrittenFolder folder, int file) throws IOException {
    StringBuilder fields = new StringBuilder("required int32 id;");
    List<ObjIntConsumer<Group>> fillers = new ArrayList<>();
    for (Column column : COLUMNS) {
      String type = column.types().get(file);
      if (!type.isEmpty()) {
        fields.append("optional ").append(type.formatted(column.name())).append(';');
        fillers.add(runs(column.name(), type));
      }
    }
    String partition = file == 2 ? "__HIVE_DEFAULT_PARTITION__" : "" + file;
    folder.write(
        "t/part=" + partition + "/a.parquet",
        fields.toString(),
        ROWS_PER_FILE,
        (row, index) -> {
          row.add("id", file * ROWS_PER_FILE + index);
          fillers.forEach(filler -> filler.accept(row, index));
        });
  }

  /** Each page's values lie close together, and none, some or all of them are null. */
  private ObjIntConsumer<Group> runs(String name, String type) {
    int[] centres =
        random.ints(ROWS_PER_FILE / WrittenFolder.ROWS_PER_PAGE, -SPREAD, SPREAD).toArray();
    return (row, index) -> {
      int centre = centres[index / WrittenFolder.ROWS_PER_PAGE];
      if (centre % 7 != 0 && (centre % 3 != 0 || random.nextBoolean())) {
        add(row, name, type, centre + random.nextInt(3));
      }
    };
  }

  private static void add(Group row, String name, String type, int n) {
    switch (type.substring(0, type.indexOf(' '))) {
      case "int32" -> row.add(name, n);
      case "int64" -> row.add(name, (long) n);
      case "float" -> row.add(name, (float) fraction(n));
      case "double" -> row.add(name, fraction(n));
      case "binary" -> row.add(name, word(n));
      default ->
          row.add(name, Binary.fromConstantByteArray(ByteBuffer.allocate(8).putLong(n).array()));
    }
  }

  private static double fraction(int n) {
    return n % 29 == 0 ? Double.NaN : n % 11 == 0 ? Math.copySign(0, n) : n / 10.0;
  }

  /** Signed bytes and UTF-16 would each order these differently, and long ones have cut bounds. */
  private static String word(int n) {
    return List.of("a", "é", "\uFFFD", "😀", "a long shared start ").get(Math.floorMod(n / 10, 5))
        + n;
  }

  private String predicate(int depth) {
    if (depth > 0 && random.nextInt(3) > 0) {
      String both =
          "("
              + predicate(depth - 1)
              + (random.nextBoolean() ? " AND " : " OR ")
              + predicate(depth - 1)
              + ")";
      return maybeNot() + both;
    }
    Column column = COLUMNS.get(random.nextInt(COLUMNS.size()));
    String test =
        switch (random.nextInt(7)) {
          case 0 -> "IS " + maybeNot() + "NULL";
          case 1 -> maybeNot() + "IN (" + literal(column) + ", " + literal(column) + ")";
          case 2 -> maybeNot() + "BETWEEN " + literal(column) + " AND " + literal(column);
          default -> COMPARISONS.get(random.nextInt(COMPARISONS.size())) + " " + literal(column);
        };
    boolean isPrefix = column.name().equals("word") && random.nextBoolean();
    return "("
        + column.name()
        + " "
        + (isPrefix
            ? maybeNot() + "LIKE '" + word(random.nextInt(SPREAD)).replaceFirst(".$", "%'")
            : test)
        + ")";
  }

  private String literal(Column column) {
    return random.nextInt(20) == 0
        ? "NULL"
        : column.literal().apply(random.nextInt(-SPREAD, SPREAD));
  }

  private String maybeNot() {
    return random.nextInt(3) == 0 ? "NOT " : "";
  }
}
