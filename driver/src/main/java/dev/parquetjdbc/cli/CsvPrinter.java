package dev.parquetjdbc.cli;

import static java.util.stream.Collectors.joining;

import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Field;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * RFC 4180, with line feeds. NULL is nothing and the empty string is {@code ""}, as in PostgreSQL.
 */
final class CsvPrinter implements Printer {
  private final String[] names;
  private final boolean[] mayNeedQuotes;

  CsvPrinter(List<Field> columns) {
    names = columns.stream().map(Field::name).toArray(String[]::new);
    mayNeedQuotes = new boolean[names.length];
    for (int i = 0; i < names.length; i++) {
      DataType type = columns.get(i).type();
      mayNeedQuotes[i] = type.isNested() || type.form() == DataType.Form.BYTES;
    }
  }

  @Override
  public void begin(StringBuilder out) {
    out.append(Stream.of(names).map(CsvPrinter::quoteIfNeeded).collect(joining(","))).append('\n');
  }

  @Override
  public void row(@Nullable String[] cells, StringBuilder out) {
    for (int i = 0; i < cells.length; i++) {
      String cell = cells[i];
      if (cell != null) {
        out.append(mayNeedQuotes[i] ? quoteIfNeeded(cell) : cell);
      }
      out.append(i + 1 < cells.length ? ',' : '\n');
    }
  }

  private static String quoteIfNeeded(String cell) {
    return cell.isEmpty() || hasSpecial(cell) ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
  }

  private static boolean hasSpecial(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (c <= ',' && (c == ',' || c == '"' || c == '\n' || c == '\r')) {
        return true;
      }
    }
    return false;
  }
}
