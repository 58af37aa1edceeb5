package dev.parquetjdbc.sqltests;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Results as text in which two drivers agree whenever the values do. */
final class Cells {
  private Cells() {}

  static List<String> rows(Statement statement, String sql) throws SQLException {
    try (ResultSet results = statement.executeQuery(sql)) {
      return rows(results);
    }
  }

  static List<String> rows(ResultSet results) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (results.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
        row.add(text(cell(results, i)));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  private static Object cell(ResultSet results, int column) throws SQLException {
    return switch (results.getMetaData().getColumnType(column)) {
      case Types.DATE -> results.getObject(column, LocalDate.class);
      case Types.TIME -> results.getObject(column, LocalTime.class);
      case Types.TIMESTAMP -> results.getObject(column, LocalDateTime.class);
      default -> results.getObject(column);
    };
  }

  private static String text(Object value) throws SQLException {
    if (value instanceof Array array) {
      return "[" + all((Object[]) array.getArray()) + "]";
    }
    if (value instanceof Struct struct) {
      return "(" + all(struct.getAttributes()) + ")";
    }
    if (value instanceof Double number && Double.isFinite(number)) {
      return text(new BigDecimal(number, new MathContext(12)));
    }
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros().toPlainString();
    }
    if (value instanceof OffsetDateTime instant) {
      return instant.toInstant().toString();
    }
    return value instanceof byte[] bytes
        ? "0x" + HexFormat.of().formatHex(bytes)
        : Objects.toString(value, "NULL");
  }

  private static String all(Object[] values) throws SQLException {
    StringJoiner text = new StringJoiner(", ");
    for (Object value : values) {
      text.add(text(value));
    }
    return text.toString();
  }
}
