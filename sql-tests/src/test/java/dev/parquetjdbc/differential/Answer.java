package dev.parquetjdbc.differential;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a driver made of a query: rows, or a failure. Cells are in a form that is the same for every
 * driver: exact numbers are {@link BigDecimal}s, others {@link Double}s, and nested values lists.
 */
public record Answer(List<List<Object>> rows, @Nullable SQLException failure) {
  private static final int TIMEOUT_SECONDS = 60;
  private static final int ROWS_SHOWN = 8;

  public static Answer of(Connection connection, String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(TIMEOUT_SECONDS);
      return new Answer(rows(statement.executeQuery(sql)), null);
    } catch (SQLException e) {
      return new Answer(List.of(), e);
    }
  }

  public boolean failed() {
    return failure != null;
  }

  /** Whether both have rows, and the same ones. */
  public boolean matches(Answer other, boolean inOrder) {
    return !failed() && !other.failed() && Rows.same(rows, other.rows, inOrder);
  }

  /** The failure, or the first rows that the other answer lacks. */
  public String describeBeside(Answer other) {
    if (failed()) {
      return failure.getSQLState() + " " + failure.getMessage().lines().findFirst().orElse("");
    }
    List<List<Object>> extra = Rows.without(rows, other.rows);
    return "%d rows, %d of them only here: %s"
        .formatted(rows.size(), extra.size(), extra.stream().limit(ROWS_SHOWN).toList());
  }

  private static List<List<Object>> rows(ResultSet results) throws SQLException {
    ResultSetMetaData columns = results.getMetaData();
    int[] types = new int[columns.getColumnCount()];
    for (int i = 0; i < types.length; i++) {
      types[i] = columns.getColumnType(i + 1);
    }
    List<List<Object>> rows = new ArrayList<>();
    while (results.next()) {
      Object[] row = new Object[types.length];
      for (int i = 0; i < row.length; i++) {
        row[i] = cell(results, i + 1, types[i]);
      }
      rows.add(Arrays.asList(row));
    }
    return rows;
  }

  private static @Nullable Object cell(ResultSet results, int column, int type)
      throws SQLException {
    return switch (type) {
      // Asked for a LocalDate, DuckDB moves the ten days that October 1582 lacked.
      case Types.DATE -> withoutPlus(results.getString(column));
      case Types.TIME -> results.getObject(column, LocalTime.class);
      case Types.TIMESTAMP -> results.getObject(column, LocalDateTime.class);
      default -> neutral(results.getObject(column));
    };
  }

  private static @Nullable String withoutPlus(@Nullable String date) {
    return date == null ? null : date.replace("+", "");
  }

  private static @Nullable Object neutral(@Nullable Object value) throws SQLException {
    if (value instanceof Double || value instanceof Float) {
      return ((Number) value).doubleValue() + 0.0; // The sum has no negative zero.
    } else if (value instanceof Number) {
      return new BigDecimal(value.toString());
    } else if (value instanceof OffsetDateTime time) {
      return time.toInstant();
    } else if (value instanceof Blob blob) {
      return neutral(blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length()));
    } else if (value instanceof byte[] bytes) {
      return "0x" + HexFormat.of().formatHex(bytes);
    } else if (value instanceof Array array) {
      return all((Object[]) array.getArray());
    } else if (value instanceof Struct struct) {
      return all(struct.getAttributes());
    } else if (value instanceof Map<?, ?> map) {
      Map<?, ?> sorted = new TreeMap<>(map);
      return List.of(all(sorted.keySet().toArray()), all(sorted.values().toArray()));
    }
    return value;
  }

  private static List<Object> all(Object[] values) throws SQLException {
    List<Object> cells = new ArrayList<>();
    for (Object value : values) {
      cells.add(neutral(value));
    }
    return cells;
  }
}
