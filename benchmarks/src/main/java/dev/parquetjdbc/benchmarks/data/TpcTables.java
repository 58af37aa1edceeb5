package dev.parquetjdbc.benchmarks.data;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The rows of Trino's TPC generators, written by DuckDB with its defaults. */
record TpcTables(Statement duckDb, Path folder) {
  void writeTpch(double scale) throws IOException, SQLException {
    for (TpchTable<?> table : TpchTable.getTables()) {
      write(
          table.getTableName(),
          table.getColumns().stream().map(TpcTables::declare),
          stream(table.createGenerator(scale, 1, 1))
              .map(row -> row.toLine().replaceFirst("\\|$", "")));
    }
  }

  void writeTpcds(double scale) throws IOException, SQLException {
    for (Table table : Table.getBaseTables()) {
      if (table != Table.DBGEN_VERSION) {
        Session session = Session.getDefaultSession().withScale(scale).withTable(table);
        write(
            table.getName().toLowerCase(Locale.ROOT),
            Arrays.stream(table.getColumns()).map(TpcTables::declare),
            stream(Results.constructResults(table, session))
                .map(rowAndChildren -> line(rowAndChildren.get(0))));
      }
    }
  }

  private static String declare(TpchColumn<?> column) {
    String type =
        switch (column.getType().getBase()) {
          case IDENTIFIER -> "BIGINT";
          case DOUBLE -> "DECIMAL(15,2)";
          default -> column.getType().getBase().name();
        };
    return "%s: '%s'".formatted(column.getColumnName(), type);
  }

  private static String declare(Column column) {
    ColumnType declared = column.getType();
    String type =
        switch (declared.getBase()) {
          case IDENTIFIER -> "BIGINT";
          case DECIMAL ->
              "DECIMAL(%s,%s)"
                  .formatted(
                      declared.getPrecision().orElseThrow(), declared.getScale().orElseThrow());
          case CHAR -> "VARCHAR";
          default -> declared.getBase().name();
        };
    return "%s: '%s'".formatted(column.getName(), type);
  }

  private static String line(List<String> values) {
    return values.stream()
        .map(value -> Objects.toString(value, ""))
        .collect(Collectors.joining("|"));
  }

  private static <T> Stream<T> stream(Iterable<T> rows) {
    return StreamSupport.stream(rows.spliterator(), false);
  }

  private void write(String table, Stream<String> columns, Stream<String> lines)
      throws IOException, SQLException {
    Path text = folder.resolve("_rows");
    try (Writer out = Files.newBufferedWriter(text)) {
      for (Iterator<String> each = lines.iterator(); each.hasNext(); ) {
        out.append(each.next()).append('\n');
      }
    }
    Path file = Files.createDirectory(folder.resolve(table)).resolve("part-0.parquet");
    duckDb.execute(
        "COPY (FROM read_csv('%s', delim='|', quote='', header=false, auto_detect=false, columns={%s})) TO '%s'"
            .formatted(
                DuckDb.escape(text),
                columns.collect(Collectors.joining(", ")),
                DuckDb.escape(file)));
    Files.delete(text);
  }
}
