package dev.parquetjdbc.parquet.write;

import dev.parquetjdbc.parquet.metadata.LogicalType;
import dev.parquetjdbc.parquet.metadata.LogicalType.Simple;
import dev.parquetjdbc.parquet.metadata.PhysicalType;
import dev.parquetjdbc.parquet.metadata.Repetition;
import dev.parquetjdbc.parquet.metadata.SchemaElement;
import dev.parquetjdbc.parquet.schema.Schema;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.Field;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Declares a file's columns, from SQL types or as another file declares them. */
public final class SchemaBuilder {
  private final List<SchemaElement> elements = new ArrayList<>();
  private int columnCount;

  /**
   * The schema for some columns. Times and timestamps take the next of milliseconds, microseconds
   * and nanoseconds, so the schema's own fields give the types in which to write.
   */
  public static Schema of(List<Field> columns) {
    SchemaBuilder builder = new SchemaBuilder();
    columns.forEach(builder::add);
    return builder.build();
  }

  public void add(Field column) {
    columnCount++;
    add(
        column.name(),
        column.type(),
        column.nullable() ? Repetition.OPTIONAL : Repetition.REQUIRED);
  }

  /** Adds a column exactly as {@code other} declares it. */
  public void copy(Schema other, int column) {
    List<SchemaElement> all = other.elements();
    int leaf = other.columns().get(column).leaves().get(0).index();
    int start = 1;
    int end = 1;
    // Groups without leaves are not columns, so columns are told apart by the leaves before them.
    for (int leaves = 0; leaves <= leaf; ) {
      start = end;
      for (int open = 1; open > 0; end++) {
        open += all.get(end).childCount() - 1;
        leaves += all.get(end).isGroup() ? 0 : 1;
      }
    }
    columnCount++;
    elements.addAll(all.subList(start, end));
  }

  public Schema build() {
    if (columnCount == 0) {
      throw Fault.INVALID_ARGUMENT.error("A Parquet file needs at least one column");
    }
    List<SchemaElement> all =
        new ArrayList<>(List.of(group("schema", Repetition.REQUIRED, columnCount, Simple.NONE)));
    all.addAll(elements);
    return Schema.of(all, false);
  }

  private void add(String name, DataType type, Repetition repetition) {
    switch (type.kind()) {
      case ARRAY -> {
        elements.add(group(name, repetition, 1, Simple.LIST));
        elements.add(group("list", Repetition.REPEATED, 1, Simple.NONE));
        add("element", type.element(), Repetition.OPTIONAL);
      }
      case MAP -> {
        elements.add(group(name, repetition, 1, Simple.MAP));
        elements.add(group("key_value", Repetition.REPEATED, 2, Simple.NONE));
        add("key", type.fieldType(0), Repetition.REQUIRED);
        add("value", type.fieldType(1), Repetition.OPTIONAL);
      }
      case ROW -> {
        if (type.fields().isEmpty()) {
          throw Fault.UNSUPPORTED.error("Parquet cannot store \"%s\", a ROW without fields", name);
        }
        elements.add(group(name, repetition, type.fields().size(), Simple.NONE));
        type.fields().forEach(field -> add(field.name(), field.type(), Repetition.OPTIONAL));
      }
      default -> {
        int length = fixedLength(type);
        PhysicalType physical = length > 0 ? PhysicalType.FIXED_LEN_BYTE_ARRAY : physicalType(type);
        elements.add(
            new SchemaElement(name, physical, length, repetition, 0, logicalType(type), null));
      }
    }
  }

  private static SchemaElement group(
      String name, Repetition repetition, int children, LogicalType annotation) {
    return new SchemaElement(name, PhysicalType.GROUP, 0, repetition, children, annotation, null);
  }

  private static int fixedLength(DataType type) {
    return switch (type.kind()) {
      case UUID -> 16;
      case INTERVAL -> 12;
      case DECIMAL ->
          type.precision() <= 18 ? 0 : BigInteger.TEN.pow(type.precision()).bitLength() / 8 + 1;
      default -> 0;
    };
  }

  private static PhysicalType physicalType(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> PhysicalType.BOOLEAN;
      case REAL -> PhysicalType.FLOAT;
      case DOUBLE -> PhysicalType.DOUBLE;
      case VARCHAR, VARBINARY -> PhysicalType.BYTE_ARRAY;
      case BIGINT, TIMESTAMP, TIMESTAMP_TZ -> PhysicalType.INT64;
      case DECIMAL -> type.precision() <= 9 ? PhysicalType.INT32 : PhysicalType.INT64;
      case TIME -> type.precision() <= 3 ? PhysicalType.INT32 : PhysicalType.INT64;
      default -> PhysicalType.INT32;
    };
  }

  private static LogicalType logicalType(DataType type) {
    int digits = Math.max(3, (type.precision() + 2) / 3 * 3);
    return switch (type.kind()) {
      case NULL -> Simple.NULL;
      case TINYINT -> new LogicalType.Int(8, true);
      case SMALLINT -> new LogicalType.Int(16, true);
      case DECIMAL -> new LogicalType.Decimal(type.precision(), type.scale());
      case VARCHAR -> Simple.STRING;
      case UUID -> Simple.UUID;
      case DATE -> Simple.DATE;
      case INTERVAL -> Simple.INTERVAL;
      case TIME -> new LogicalType.Time(digits, false);
      case TIMESTAMP -> new LogicalType.Timestamp(digits, false);
      case TIMESTAMP_TZ -> new LogicalType.Timestamp(digits, true);
      default -> Simple.NONE;
    };
  }
}
