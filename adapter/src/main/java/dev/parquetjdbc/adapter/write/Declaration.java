package dev.parquetjdbc.adapter.write;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.adapter.catalog.Places;
import dev.parquetjdbc.adapter.catalog.schema.Column;
import dev.parquetjdbc.adapter.catalog.schema.FileShape;
import dev.parquetjdbc.adapter.catalog.schema.Layout;
import dev.parquetjdbc.adapter.catalog.schema.PartitionTypes;
import dev.parquetjdbc.adapter.sql.Names;
import dev.parquetjdbc.engine.sort.SortColumn;
import dev.parquetjdbc.parquet.FieldPath;
import dev.parquetjdbc.parquet.Footer;
import dev.parquetjdbc.parquet.schema.Node;
import dev.parquetjdbc.parquet.schema.Schema;
import dev.parquetjdbc.parquet.write.SchemaBuilder;
import dev.parquetjdbc.parquet.write.WriterOptions;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns, and how its new files store them.
 *
 * @param stored the columns that the files hold, in the order of {@code schema}
 * @param partitions the columns that name folders, outermost first
 * @param sortKeys the order of the rows in a file
 */
record Declaration(
    List<Field> columns,
    List<Integer> stored,
    List<Integer> partitions,
    List<SortColumn> sortKeys,
    Schema schema,
    WriterOptions options) {
  /** Of a new table. Its stored columns take the nearest types that Parquet has. */
  static Declaration of(List<Field> declared, TableOptions options) {
    checkDistinct(declared);
    List<Integer> partitions =
        options.partitionBy().stream().map(name -> indexOf(name, declared)).distinct().toList();
    List<Integer> stored =
        IntStream.range(0, declared.size())
            .filter(column -> !partitions.contains(column))
            .boxed()
            .toList();
    if (stored.isEmpty()) {
      throw Fault.INVALID_ARGUMENT.error(
          "PARTITION_BY must leave at least one column for the files");
    }
    Schema schema = SchemaBuilder.of(stored.stream().map(declared::get).toList());
    List<Field> columns = new ArrayList<>(declared);
    for (int i = 0; i < stored.size(); i++) {
      columns.set(stored.get(i), schema.fields().get(i));
    }
    return of(columns, stored, partitions, schema, options.writer(), true);
  }

  /**
   * Of a table that exists. Each column is declared as in the last file that has the table's type
   * for it.
   */
  static Declaration of(Places.Stored table) {
    Layout layout = table.layout();
    List<Field> columns = layout.fields().subList(0, layout.fields().size() - layout.hiddenCount());
    Map<Integer, Integer> storedByPlace = new TreeMap<>();
    for (int i = 0; i < columns.size(); i++) {
      Column.Stored part = storedPart(layout.column(i));
      if (part != null) {
        storedByPlace.put(part.path().column(), i);
      }
    }
    SchemaBuilder schema = new SchemaBuilder();
    storedByPlace
        .values()
        .forEach(
            column ->
                declare(
                    requireNonNull(storedPart(layout.column(column))), layout.shapes(), schema));
    Footer last = table.files().get(table.files().size() - 1).footer();
    boolean declaresPartitions = last.metadata().keyValues().containsKey(PartitionTypes.KEY);
    return of(
        columns,
        List.copyOf(storedByPlace.values()),
        layout.partitions(),
        schema.build(),
        TableOptions.inheritedFrom(last),
        declaresPartitions);
  }

  private static Column.@Nullable Stored storedPart(Column column) {
    return column instanceof Column.Partition partition
        ? partition.stored()
        : (Column.Stored) column;
  }

  private static void declare(Column.Stored column, List<FileShape> shapes, SchemaBuilder schema) {
    for (int i = shapes.size() - 1; i >= 0; i--) {
      FieldPath path = shapes.get(i).locate(column.path());
      Field field = path == null ? null : shapes.get(i).schema().fields().get(path.column());
      if (path != null
          && field != null
          && field.type().equals(column.field().type())
          && field.nullable() == column.field().nullable()) {
        schema.copy(shapes.get(i).schema(), path.column());
        return;
      }
    }
    schema.add(column.field());
  }

  /** Finds the columns that the options name, and spells them as the files do. */
  private static Declaration of(
      List<Field> columns,
      List<Integer> stored,
      List<Integer> partitions,
      Schema schema,
      WriterOptions options,
      boolean declaresPartitions) {
    List<SortColumn> sortKeys = new ArrayList<>();
    List<WriterOptions.SortedBy> claims = new ArrayList<>();
    for (WriterOptions.SortedBy key : options.sortedBy()) {
      int column = indexOf(key.column(), columns);
      if (!partitions.contains(column)) {
        sortKeys.add(new SortColumn(column, key.descending(), key.nullsFirst()));
        claims.add(
            new WriterOptions.SortedBy(
                schema.fields().get(stored.indexOf(column)).name(),
                key.descending(),
                key.nullsFirst()));
      }
    }
    List<String> paths =
        Stream.concat(schema.columns().stream(), schema.leaves().stream()).map(Node::path).toList();
    List<String> bloomFilters =
        options.bloomFilters().stream()
            .map(
                name -> Names.matching(name, paths, path -> path).stream().findFirst().orElse(name))
            .toList();
    List<WriterOptions.KeyValue> keyValues = new ArrayList<>(options.keyValues());
    if (declaresPartitions && !partitions.isEmpty()) {
      keyValues.add(new WriterOptions.KeyValue(PartitionTypes.KEY, describe(columns, partitions)));
    }
    return new Declaration(
        columns,
        stored,
        partitions,
        sortKeys,
        schema,
        options.withSortedBy(claims).withBloomFilters(bloomFilters).withKeyValues(keyValues));
  }

  private static String describe(List<Field> columns, List<Integer> partitions) {
    boolean areLast =
        partitions.equals(
            IntStream.range(columns.size() - partitions.size(), columns.size()).boxed().toList());
    return PartitionTypes.format(
        partitions.stream()
            .map(
                column ->
                    new PartitionTypes.Declared(
                        checkPartition(columns.get(column)),
                        areLast ? PartitionTypes.LAST : column))
            .toList());
  }

  private static Field checkPartition(Field column) {
    if (column.type().isNested()) {
      throw Fault.UNSUPPORTED.error(
          "PARTITION_BY needs columns of single values, and \"%s\" is %s",
          column.name(), column.type());
    }
    return column;
  }

  private static void checkDistinct(List<Field> fields) {
    Set<String> names = new HashSet<>();
    for (Field field : fields) {
      if (!names.add(Names.fold(field.name()))) {
        throw Fault.ALREADY_EXISTS.error("Column \"%s\" is declared twice", field.name());
      }
    }
  }

  static int indexOf(String name, List<Field> columns) {
    List<Field> matches = Names.matching(name, columns, Field::name);
    if (matches.isEmpty()) {
      throw Fault.UNKNOWN_COLUMN.error(
          "Column \"%s\" does not exist%s",
          name, Names.suggestion(name, columns.stream().map(Field::name).toList()));
    }
    return columns.indexOf(matches.get(0));
  }

  /** Whether files that were written for the other belong in this table too. */
  boolean fits(Declaration other) {
    return columns.equals(other.columns) && partitions.equals(other.partitions);
  }
}
