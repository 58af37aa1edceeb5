package dev.parquetjdbc.cli;

import dev.parquetjdbc.result.ParquetResultSetMetaData;
import dev.parquetjdbc.vectors.Field;
import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to print a result. Each streams. */
enum Format {
  TABLE,
  CSV,
  JSONL;

  private static final int CHUNK_CHARACTERS = 16_384;

  void print(ResultSet rows, Writer out) throws SQLException, IOException {
    Printer printer = printer(columns(rows));
    StringBuilder text = new StringBuilder();
    try {
      printer.begin(text);
      @Nullable String[] cells = new String[rows.getMetaData().getColumnCount()];
      while (rows.next()) {
        for (int i = 0; i < cells.length; i++) {
          cells[i] = rows.getString(i + 1);
        }
        printer.row(cells, text);
        if (text.length() >= CHUNK_CHARACTERS) {
          out.append(text);
          text.setLength(0);
        }
      }
      printer.end(text);
    } finally {
      out.append(text).flush();
    }
  }

  private static List<Field> columns(ResultSet rows) throws SQLException {
    ParquetResultSetMetaData metaData = rows.getMetaData().unwrap(ParquetResultSetMetaData.class);
    List<Field> columns = new ArrayList<>();
    for (int i = 1; i <= metaData.getColumnCount(); i++) {
      columns.add(new Field(metaData.getColumnLabel(i), metaData.type(i)));
    }
    return columns;
  }

  private Printer printer(List<Field> columns) {
    return switch (this) {
      case TABLE -> new TablePrinter(columns);
      case CSV -> new CsvPrinter(columns);
      case JSONL -> new JsonLinesPrinter(columns);
    };
  }
}
