package dev.parquetjdbc.differential.random;

import static java.util.stream.Collectors.joining;

import dev.parquetjdbc.differential.Oracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** Writes DuckDB's tables as Parquet, in random encodings, files, row groups and partitions. */
final class Layouts {
  private final Dice dice;
  private final Oracle oracle;

  Layouts(Dice dice, Oracle oracle) {
    this.dice = dice;
    this.oracle = oracle;
  }

  void write(List<Relation> tables, Path root) throws SQLException, IOException {
    oracle.execute("SET preserve_insertion_order = false");
    for (Relation table : tables) {
      Path folder = Files.createDirectories(root.resolve(table.sql()));
      if (dice.chance(15) && hasPartitionValues(table)) {
        String options = "PARTITION_BY (n), OVERWRITE, " + encodings();
        oracle.writeParquet("FROM " + table.sql(), folder, options);
      } else {
        writeParts(table, folder);
      }
    }
    oracle.execute("RESET preserve_insertion_order");
  }

  /** Without a value, nothing would say that the partition column is a number. */
  private boolean hasPartitionValues(Relation table) {
    return !oracle.answer("SELECT 1 FROM " + table.sql() + " WHERE n IS NOT NULL").rows().isEmpty();
  }

  private void writeParts(Relation table, Path folder) throws SQLException {
    int files = dice.between(1, 3);
    for (int file = 0; file < files; file++) {
      int from = table.rows() * file / files;
      int to = table.rows() * (file + 1) / files;
      oracle.writeParquet(
          rowGroups(table, from, to, dice.between(1, 4)),
          folder.resolve("part-" + file + ".parquet"),
          "ROW_GROUP_SIZE 1, " + encodings());
    }
  }

  private String encodings() {
    return "PARQUET_VERSION %s, COMPRESSION %s, DICTIONARY_SIZE_LIMIT %s"
        .formatted(
            dice.pick("V1", "V2"),
            dice.pick("uncompressed", "snappy", "zstd"),
            dice.pick("0", "4", "1000", "1000"));
  }

  /** Each branch of the union reaches the writer as a chunk, which then ends a row group. */
  private static String rowGroups(Relation table, int from, int to, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            group ->
                "FROM %s WHERE id >= %d AND id < %d"
                    .formatted(
                        table.sql(),
                        from + (to - from) * group / count,
                        from + (to - from) * (group + 1) / count))
        .collect(joining(" UNION ALL "));
  }
}
