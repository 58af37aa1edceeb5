package dev.parquetjdbc.benchmarks.data;

import java.time.LocalDate;
import java.time.temporal.JulianFields;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/** A view of a row that writes its timestamps, which count microseconds, as INT96. */
final class Int96Row extends SimpleGroup {
  private static final long MICROS_PER_DAY = TimeUnit.DAYS.toMicros(1);
  private static final long JULIAN_EPOCH = LocalDate.EPOCH.getLong(JulianFields.JULIAN_DAY);

  private final Group row;

  Int96Row(MessageType schema, Group row) {
    super(schema);
    this.row = row;
  }

  static MessageType schemaFor(MessageType original) {
    return new MessageType(
        original.getName(), original.getFields().stream().map(Int96Row::typeFor).toList());
  }

  private static Type typeFor(Type field) {
    return isTimestamp(field)
        ? new PrimitiveType(field.getRepetition(), PrimitiveTypeName.INT96, field.getName())
        : field;
  }

  private static boolean isTimestamp(Type field) {
    return field.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation;
  }

  @Override
  public int getFieldRepetitionCount(int field) {
    return row.getFieldRepetitionCount(field);
  }

  @Override
  public Group getGroup(int field, int index) {
    return row.getGroup(field, index);
  }

  @Override
  public void writeValue(int field, int index, RecordConsumer out) {
    if (isTimestamp(row.getType().getType(field))) {
      long micros = row.getLong(field, index);
      int day = Math.toIntExact(JULIAN_EPOCH + Math.floorDiv(micros, MICROS_PER_DAY));
      new NanoTime(day, Math.floorMod(micros, MICROS_PER_DAY) * 1000).writeValue(out);
    } else {
      row.writeValue(field, index, out);
    }
  }
}
