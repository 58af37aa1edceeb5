package dev.parquetjdbc.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** A folder that parquet-java fills, with page indexes, and a connection to it. */
final class WrittenFolder implements AutoCloseable {
  static final int ROWS_PER_GROUP = 1000;
  static final int ROWS_PER_PAGE = 100;

  private final Path root;
  private final Connection connection;

  WrittenFolder(Path root, String properties) throws SQLException {
    this.root = root;
    this.connection = DriverManager.getConnection("jdbc:parquet:" + root + properties);
  }

  /** A column named {@code bloom} gets a bloom filter, and no dictionary. */
  void write(String name, String fields, int rowCount, ObjIntConsumer<Group> filler)
      throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    MessageType schema = MessageTypeParser.parseMessageType("message test {" + fields + "}");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withType(schema)
            .withRowGroupRowCountLimit(ROWS_PER_GROUP)
            .withPageRowCountLimit(ROWS_PER_PAGE)
            .withMinRowCountForPageSizeCheck(1)
            .withStatisticsTruncateLength(8)
            .withDictionaryEncoding("bloom", false)
            .withBloomFilterNDV("bloom", 10L * ROWS_PER_GROUP)
            .build()) {
      for (int index = 0; index < rowCount; index++) {
        Group row = new SimpleGroup(schema);
        filler.accept(row, index);
        writer.write(row);
      }
    }
  }

  List<String> rows(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      try (ResultSet results = statement.executeQuery()) {
        return Cells.rows(results);
      }
    }
  }

  /** One of the figures that EXPLAIN ANALYZE gives for the query's first scan. */
  long count(String counter, String sql, Object... parameters) throws SQLException {
    String plan = String.join("\n", rows("EXPLAIN ANALYZE " + sql, parameters));
    Matcher figure = Pattern.compile(" " + counter + "=(\\d+)").matcher(plan);
    assertThat(figure.find()).as("%s in %s", counter, plan).isTrue();
    return Long.parseLong(figure.group(1));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
