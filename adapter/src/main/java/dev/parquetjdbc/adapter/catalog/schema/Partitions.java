package dev.parquetjdbc.adapter.catalog.schema;

import dev.parquetjdbc.adapter.catalog.discovery.DataFile;
import dev.parquetjdbc.adapter.catalog.footer.FileState;
import dev.parquetjdbc.adapter.catalog.footer.FileVersion;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.Field;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Values;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.scan.Scalar;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes columns of partition keys. */
final class Partitions {
  private final List<DataFile> files;
  private final List<FileState> states;
  private final @Nullable FileShape[] shapes;

  Partitions(List<DataFile> files, List<FileState> states, @Nullable FileShape[] shapes) {
    this.files = files;
    this.states = states;
    this.shapes = shapes;
  }

  /** The column of a key that no file stores. */
  Column.Partition inferred(PartitionKey key) {
    DataType type = key.inferredType();
    Map<String, Constant> constants = new HashMap<>();
    key.distinctTexts()
        .forEach(
            text -> constants.put(text, Constant.of(type, PartitionKey.parseInferred(type, text))));
    Constant[] values = new Constant[files.size()];
    Arrays.setAll(values, file -> constants.get(key.texts[file]));
    return new Column.Partition(new Field(key.name, type), values, constants.size(), null);
  }

  /** The column of a key whose type some files declare: in their footers, or by storing it too. */
  Column.Partition declared(PartitionKey key, Field field, Column.@Nullable Stored stored) {
    DataType type = field.type();
    boolean nullable = field.nullable() || stored != null;
    Map<String, Constant> constants = cast(List.copyOf(key.distinctTexts()), type);
    // A path often holds less of a time or a fraction than the file does.
    boolean pathWins =
        type.isInteger()
            || type.kind() == DataType.Kind.VARCHAR
            || type.kind() == DataType.Kind.DATE;
    @Nullable Constant[] values = new Constant[files.size()];
    for (int file = 0; file < values.length; file++) {
      FileShape shape = shapes[file];
      String text = key.texts[file];
      nullable |=
          text == null
              && states.get(file) instanceof FileVersion version
              && version.footer().rowCount() > 0;
      if (shape != null && text != null) {
        boolean isStored = stored != null && shape.locate(stored.path()) != null;
        values[file] = pathWins || !isStored ? constants.get(text) : null;
        if (values[file] == null && !isStored) {
          throw Fault.TYPE_MISMATCH.error(
              "The path of %s gives column %s the value '%s', but other files declare it as %s",
              files.get(file).location(), key.name, text, type);
        }
      }
    }
    return new Column.Partition(
        new Field(field.name(), type, nullable), values, constants.size(), stored);
  }

  /** The values of those texts that the type holds exactly. */
  private static Map<String, Constant> cast(List<String> texts, DataType type) {
    Map<String, Constant> constants = new HashMap<>();
    if (!texts.isEmpty()) {
      Vector values = Values.vector(DataType.VARCHAR, texts);
      if (!type.equals(DataType.VARCHAR)) {
        values =
            Conversion.cast(DataType.VARCHAR, type, ZoneOffset.UTC, true)
                .apply(values, Scratch.HEAP);
      }
      for (int i = 0; i < texts.size(); i++) {
        Constant constant = Constant.of(type, Values.get(type, values, i));
        if (constant.scalar() != null && !(type.isNumeric() && isRounded(texts.get(i), constant))) {
          constants.put(texts.get(i), constant);
        }
      }
    }
    return constants;
  }

  private static boolean isRounded(String text, Constant number) {
    try {
      return number.scalar() instanceof Scalar.Exact exact
          && exact.value().compareTo(new BigDecimal(text)) != 0;
    } catch (NumberFormatException e) {
      return true;
    }
  }
}
