package dev.parquetjdbc.adapter.catalog.schema;

import dev.parquetjdbc.adapter.catalog.discovery.DataFile;
import dev.parquetjdbc.adapter.catalog.discovery.FileNames;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.text.PercentEscapes;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A key of {@code key=value} folders, and its text in each file's path. */
final class PartitionKey {
  static final String NULL_MARKER = "__HIVE_DEFAULT_PARTITION__";

  final String name;

  /** For each file; null for NULL and for an absent level. */
  final @Nullable String[] texts;

  private PartitionKey(String name, int fileCount) {
    this.name = name;
    this.texts = new String[fileCount];
  }

  /** The keys in the paths of the files that have a shape, in order of appearance. */
  static Collection<PartitionKey> in(List<DataFile> files, @Nullable FileShape[] shapes) {
    Map<String, PartitionKey> keys = new LinkedHashMap<>();
    Map<String, Level> levels = new HashMap<>();
    for (int file = 0; file < files.size(); file++) {
      String[] names = files.get(file).name().split("/", -1);
      for (int i = 0; shapes[file] != null && i < names.length - 1; i++) {
        if (FileNames.isPartition(names[i])) {
          Level level = levels.computeIfAbsent(names[i], name -> parse(name, keys, files.size()));
          level.key.texts[file] = level.text;
        }
      }
    }
    return keys.values();
  }

  private record Level(PartitionKey key, @Nullable String text) {}

  private static Level parse(String folder, Map<String, PartitionKey> keys, int fileCount) {
    int equals = folder.indexOf('=');
    String name = PercentEscapes.decode(folder.substring(0, equals));
    String text = folder.substring(equals + 1);
    return new Level(
        keys.computeIfAbsent(FileNames.fold(name), folded -> new PartitionKey(name, fileCount)),
        text.equals(NULL_MARKER) ? null : PercentEscapes.decode(text));
  }

  Set<String> distinctTexts() {
    Set<String> distinct = new HashSet<>(Arrays.asList(texts));
    distinct.remove(null);
    return distinct;
  }

  /** BIGINT or DATE if each value would be written back as it stands, else VARCHAR. */
  DataType inferredType() {
    Set<String> distinct = distinctTexts();
    for (DataType type : List.of(DataType.BIGINT, DataType.DATE)) {
      if (!distinct.isEmpty() && distinct.stream().allMatch(text -> roundTrips(type, text))) {
        return type;
      }
    }
    return DataType.VARCHAR;
  }

  private static boolean roundTrips(DataType type, String text) {
    try {
      return parseInferred(type, text).toString().equals(text);
    } catch (NumberFormatException | DateTimeException e) {
      return false;
    }
  }

  static Object parseInferred(DataType type, String text) {
    return switch (type.kind()) {
      case BIGINT -> Long.parseLong(text);
      case DATE -> LocalDate.parse(text);
      default -> text;
    };
  }
}
