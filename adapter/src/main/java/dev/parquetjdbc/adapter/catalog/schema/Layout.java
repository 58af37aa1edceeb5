package dev.parquetjdbc.adapter.catalog.schema;

import dev.parquetjdbc.adapter.catalog.discovery.DataFile;
import dev.parquetjdbc.adapter.catalog.footer.FileState;
import dev.parquetjdbc.adapter.catalog.footer.FileVersion;
import dev.parquetjdbc.adapter.catalog.format.DeclaredField;
import dev.parquetjdbc.adapter.catalog.format.TableFile;
import dev.parquetjdbc.adapter.settings.ReadOptions;
import dev.parquetjdbc.adapter.storage.Location;
import dev.parquetjdbc.parquet.FieldPath;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A table's columns, and how each of its files supplies them. Immutable. */
public final class Layout {
  private final List<Column> columns = new ArrayList<>();
  private final List<Column> partitionColumns = new ArrayList<>();
  private final List<Field> fields;
  private final int hiddenCount;
  private final @Nullable FileShape[] shapes;
  private final List<FileShape> distinctShapes;
  private final List<String> warnings;
  private final Presentation presentation;

  /** Throws if the files do not make a table under these options. */
  public Layout(List<DataFile> files, List<FileState> states, ReadOptions options) {
    SchemaUnion union = new SchemaUnion(files, states, options);
    shapes = union.shapes;
    distinctShapes = distinct(shapes);
    warnings = List.copyOf(union.warnings);
    presentation = new Presentation(options);
    addStored(union.fields);
    addPartitions(files, states);
    hiddenCount = addHidden();
    fields = columns.stream().map(Column::field).toList();
  }

  /** The columns that a log declares, which are the same whatever the files. */
  public Layout(
      List<DeclaredField> declared,
      List<TableFile> files,
      List<FileVersion> versions,
      ReadOptions options) {
    presentation = new Presentation(options);
    DeclaredFiles matched = new DeclaredFiles(declared, files, versions, presentation);
    shapes = matched.shapes;
    distinctShapes = distinct(shapes);
    warnings = List.of();
    addStored(declared.stream().map(DeclaredField::field).toList());
    columns.replaceAll(column -> matched.withConstants((Column.Stored) column));
    hiddenCount = addHidden();
    fields = columns.stream().map(Column::field).toList();
  }

  private static List<FileShape> distinct(@Nullable FileShape[] shapes) {
    return Arrays.stream(shapes).filter(Objects::nonNull).distinct().toList();
  }

  private int addHidden() {
    int visibleCount = columns.size();
    for (Column.Hidden hidden : Column.Hidden.values()) {
      if (indexOf(hidden.field().name()) == FieldNames.ABSENT) {
        columns.add(hidden);
      }
    }
    return columns.size() - visibleCount;
  }

  /** A name that is taken, as flattening can bring about, gets a number. */
  private void addStored(List<Field> united) {
    List<Column.Stored> stored = new ArrayList<>();
    for (int i = 0; i < united.size(); i++) {
      stored.addAll(presentation.columns(i, united.get(i)));
    }
    Set<String> all = new HashSet<>();
    stored.forEach(column -> all.add(column.field().name()));
    Map<String, Integer> repeats = new HashMap<>();
    for (Column.Stored column : stored) {
      Field field = column.field();
      String name = field.name();
      if (repeats.putIfAbsent(name, 0) != null) {
        do {
          name = field.name() + "_" + repeats.merge(field.name(), 1, Integer::sum);
        } while (!all.add(name));
      }
      columns.add(column.descend(List.of(), new Field(name, field.type(), field.nullable())));
    }
  }

  private void addPartitions(List<DataFile> files, List<FileState> states) {
    Map<String, PartitionTypes.Declared> declared = PartitionTypes.declaredBy(states);
    Map<Integer, Column> placed = new TreeMap<>();
    Partitions partitions = new Partitions(files, states, shapes);
    for (PartitionKey key : PartitionKey.in(files, shapes)) {
      int index = indexOf(key.name);
      if (index == FieldNames.ABSENT) {
        PartitionTypes.Declared found = declared.get(key.name);
        Column column =
            found == null
                ? partitions.inferred(key)
                : partitions.declared(key, found.field(), null);
        addPartition(column);
        if (found != null && found.place() != PartitionTypes.LAST) {
          placed.put(found.place(), column);
        }
      } else if (columns.get(index) instanceof Column.Stored stored
          && !stored.unitedType().isNested()) {
        columns.remove(index);
        addPartition(
            stored.unitedType().equals(DataType.NULL)
                ? partitions.inferred(key)
                : partitions.declared(key, stored.field(), stored));
      }
    }
    placed.values().forEach(columns::remove);
    placed.forEach((place, column) -> columns.add(Math.min(place, columns.size()), column));
  }

  private void addPartition(Column column) {
    columns.add(column);
    partitionColumns.add(column);
  }

  private int indexOf(String name) {
    List<Field> offered = columns.stream().map(Column::field).toList();
    return FieldNames.match(List.of(new Field(name, DataType.NULL)), offered)[0];
  }

  public List<Field> fields() {
    return fields;
  }

  public Column column(int index) {
    return columns.get(index);
  }

  /** The columns that name folders, outermost first. */
  public List<Integer> partitions() {
    return partitionColumns.stream().map(columns::indexOf).toList();
  }

  public int hiddenCount() {
    return hiddenCount;
  }

  public List<String> warnings() {
    return warnings;
  }

  /** The different shapes, in the order of the files. */
  public List<FileShape> shapes() {
    return distinctShapes;
  }

  /** Null for a file that is left out. */
  public @Nullable FileShape shape(int file) {
    return shapes[file];
  }

  /** Whether a file, as it now is, is in the table with the columns that it had. */
  public boolean stillFits(int file, FileState state) {
    FileShape shape = shapes[file];
    return shape != null
        && state instanceof FileVersion version
        && version.footer().schema().elements().equals(shape.schema().elements());
  }

  /** Whether a file's statistics and the table's predicates speak of the same values. */
  public boolean keepsScalars(DataType stored, Column.Stored column) {
    return Widening.keepsScalars(stored, column.unitedType())
        && presentation.keepsScalars(column.unitedType());
  }

  /** Turns what a file stores into the column's values. */
  public Conversion conversion(
      FileShape shape, FieldPath stored, Column.Stored column, Location file) {
    Conversion united = shape.conversion(column, stored, new Widening(file, column.field().name()));
    return column.unitedType().equals(column.field().type())
        ? united
        : united.then(presentation.conversion(column.unitedType()));
  }
}
