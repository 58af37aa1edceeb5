package dev.parquetjdbc.benchmarks.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/**
 * Copies a data set into another layout: DuckDB changes the values, and parquet-java writes them.
 */
record Rewriter(Statement duckDb, Layout layout) {
  private static final String KEY_NAMES = ".*(key|id|_sk|_number)";

  void rewrite(Path from, Path to) throws IOException, SQLException {
    Path changed = to.resolve("_changed");
    for (Path file : Datasets.files(from)) {
      Path copy = to.resolve(from.relativize(file));
      Files.createDirectories(copy.getParent());
      String source =
          "read_parquet('%s', hive_partitioning = false)".formatted(DuckDb.escape(file));
      duckDb.execute(
          "COPY (SELECT %s FROM %s) TO '%s' (FORMAT parquet)"
              .formatted(columns(source), source, DuckDb.escape(changed)));
      copy(changed, copy);
      Files.delete(changed);
    }
  }

  private String columns(String source) throws SQLException {
    StringJoiner columns = new StringJoiner(", ");
    try (ResultSet described = duckDb.executeQuery("DESCRIBE FROM " + source)) {
      while (described.next()) {
        String name = described.getString("column_name");
        columns.add(value(name, described.getString("column_type")) + " AS " + name);
      }
    }
    return columns.toString();
  }

  private String value(String name, String type) {
    if (layout == Layout.DOUBLE_INT96 && type.startsWith("DECIMAL")) {
      return name + "::DOUBLE";
    }
    if (layout == Layout.NULLS && !name.matches(KEY_NAMES)) {
      return "CASE WHEN hash(file_row_number || '%s') %% 2 = 0 THEN %s END".formatted(name, name);
    }
    return name;
  }

  private void copy(Path from, Path to) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(from))) {
      MessageType schema = reader.getFileMetaData().getSchema();
      MessageType written = layout == Layout.DOUBLE_INT96 ? Int96Row.schemaFor(schema) : schema;
      try (ParquetWriter<Group> writer = writer(to, written)) {
        for (PageReadStore pages = reader.readNextRowGroup();
            pages != null;
            pages = reader.readNextRowGroup()) {
          RecordReader<Group> rows =
              new ColumnIOFactory()
                  .getColumnIO(schema)
                  .getRecordReader(pages, new GroupRecordConverter(schema));
          for (long row = 0; row < pages.getRowCount(); row++) {
            writer.write(written == schema ? rows.read() : new Int96Row(written, rows.read()));
          }
        }
      }
    }
  }

  private ParquetWriter<Group> writer(Path file, MessageType schema) throws IOException {
    ExampleParquetWriter.Builder builder =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withCompressionCodec(CompressionCodecName.SNAPPY);
    return switch (layout) {
      case SMALL_PAGES -> builder.withPageSize(8 << 10).withPageRowCountLimit(2_000).build();
      case LARGE_GROUPS ->
          builder
              .withRowGroupSize(1L << 30)
              .withRowGroupRowCountLimit(1 << 20)
              .withPageRowCountLimit(1 << 20)
              .build();
      default -> builder.build();
    };
  }
}
