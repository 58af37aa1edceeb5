package dev.parquetjdbc.lake.iceberg;

import java.nio.ByteBuffer;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.util.ByteBuffers;

/** Iceberg's rows and JDBC's in one form that can be compared. */
final class PlainValues {
  private PlainValues() {}

  static List<Object> of(Record record) {
    return list(IntStream.range(0, record.size()).mapToObj(record::get));
  }

  static List<Object> of(ResultSet results) throws SQLException {
    List<Object> row = new ArrayList<>();
    for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
      row.add(
          switch (results.getMetaData().getColumnType(column)) {
            case Types.DATE -> results.getObject(column, LocalDate.class);
            case Types.TIME -> results.getObject(column, LocalTime.class);
            case Types.TIMESTAMP -> results.getObject(column, LocalDateTime.class);
            default -> plain(results.getObject(column));
          });
    }
    return row;
  }

  private static List<Object> list(Stream<?> values) {
    return values.map(PlainValues::plain).toList();
  }

  private static Object plain(Object value) {
    try {
      if (value instanceof Record record) {
        return of(record);
      } else if (value instanceof Struct struct) {
        return list(Stream.of(struct.getAttributes()));
      } else if (value instanceof Array array) {
        return list(Stream.of((Object[]) array.getArray()));
      } else if (value instanceof List<?> elements) {
        return list(elements.stream());
      } else if (value instanceof Map<?, ?> map) {
        return list(
            map.entrySet().stream().map(entry -> Arrays.asList(entry.getKey(), entry.getValue())));
      } else if (value instanceof ByteBuffer bytes) {
        return plain(ByteBuffers.toByteArray(bytes));
      }
      return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }
}
