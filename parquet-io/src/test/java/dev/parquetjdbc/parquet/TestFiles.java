package dev.parquetjdbc.parquet;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Values;
import dev.parquetjdbc.vectors.memory.MemoryBudget;
import dev.parquetjdbc.vectors.scan.ScanContext;
import dev.parquetjdbc.vectors.scan.ScanCounters;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lzo.LzoCompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes files with other libraries, and reads them back with ours. */
final class TestFiles {
  private TestFiles() {}

  interface Settings extends Consumer<ExampleParquetWriter.Builder> {}

  interface RowFiller {
    void fill(Group row, int index);
  }

  /** Writes rows whose values rise from negative to positive, and returns them boxed. */
  static List<List<Object>> writeRandom(
      Path file, List<Shape> columns, int rowCount, Settings settings) throws IOException {
    Random random = new Random(rowCount);
    List<List<Object>> rows = new ArrayList<>();
    write(
        file,
        Shape.body(columns),
        rowCount,
        settings,
        (row, index) -> rows.add(Shape.fill(row, columns, index - rowCount / 2, random)));
    return rows;
  }

  static Path write(Path file, String fields, int rowCount, Settings settings, RowFiller filler)
      throws IOException {
    Files.deleteIfExists(file);
    MessageType schema = MessageTypeParser.parseMessageType("message test " + fields);
    ExampleParquetWriter.Builder builder =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withCodecFactory(new Codecs())
            .withType(schema)
            .withMinRowCountForPageSizeCheck(1);
    settings.accept(builder);
    try (ParquetWriter<Group> writer = builder.build()) {
      for (int index = 0; index < rowCount; index++) {
        Group row = new SimpleGroup(schema);
        filler.fill(row, index);
        writer.write(row);
      }
    }
    return file;
  }

  static Path writeWithDuckDb(Path file, String query, String options) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(
          "COPY ("
              + query
              + ") TO '"
              + file
              + "' (FORMAT parquet"
              + (options.isEmpty() ? "" : ", " + options)
              + ")");
    }
    return file;
  }

  static Path editFooter(Path file, Consumer<FileMetaData> edit) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int start =
        bytes.length
            - 8
            - ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(bytes, start, bytes.length));
    edit.accept(footer);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, start);
    Util.writeFileMetaData(footer, out);
    out.writeBytes(
        ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(out.size() - start).array());
    out.write(bytes, bytes.length - 4, 4);
    return Files.write(file, out.toByteArray());
  }

  static ScanContext context(long memoryLimit) {
    return new ScanContext(
        MemoryBudget.limitedTo(memoryLimit), new ScanCounters(), new Cancellation());
  }

  static ScanContext context() {
    return context(MemoryBudget.DEFAULT_LIMIT);
  }

  static List<List<Object>> rows(Path path) {
    try (ParquetFile file = ParquetFile.open(path)) {
      return rows(file.selectAll(), context());
    }
  }

  static List<Object> firstColumn(Path path) {
    return rows(path).stream().map(row -> row.get(0)).toList();
  }

  static List<List<Object>> rows(Scan scan, ScanContext context) {
    List<DataType> types = scan.types();
    List<List<Object>> rows = new ArrayList<>();
    try (BatchStream batches = scan.batches(context)) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        for (int row = 0; row < batch.rowCount(); row++) {
          List<Object> values = new ArrayList<>();
          for (int column = 0; column < types.size(); column++) {
            values.add(Values.get(types.get(column), batch.column(column), row));
          }
          rows.add(values);
        }
      }
    }
    return rows;
  }

  /** Compresses without Hadoop, framing LZO as Hadoop does and leaving old LZ4 bare. */
  private static final class Codecs implements CompressionCodecFactory {
    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
      return new BytesInputCompressor() {
        @Override
        public BytesInput compress(BytesInput page) throws IOException {
          ByteArrayOutputStream plain = new ByteArrayOutputStream();
          page.writeAllTo(plain);
          return BytesInput.from(Codecs.compress(codec, plain.toByteArray()));
        }

        @Override
        public CompressionCodecName getCodecName() {
          return codec;
        }

        @Override
        public void release() {}
      };
    }

    private static byte[] compress(CompressionCodecName codec, byte[] page) throws IOException {
      return switch (codec) {
        case SNAPPY -> block(new SnappyCompressor(), page);
        case ZSTD -> block(new ZstdCompressor(), page);
        case LZ4, LZ4_RAW -> block(new Lz4Compressor(), page);
        case LZO -> {
          byte[] block = block(new LzoCompressor(), page);
          yield ByteBuffer.allocate(8 + block.length)
              .putInt(page.length)
              .putInt(block.length)
              .put(block)
              .array();
        }
        case GZIP -> {
          ByteArrayOutputStream out = new ByteArrayOutputStream();
          try (GZIPOutputStream gzip = new GZIPOutputStream(out)) {
            gzip.write(page);
          }
          yield out.toByteArray();
        }
        default -> page;
      };
    }

    private static byte[] block(Compressor compressor, byte[] page) {
      byte[] out = new byte[compressor.maxCompressedLength(page.length)];
      return Arrays.copyOf(out, compressor.compress(page, 0, page.length, out, 0, out.length));
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void release() {}
  }
}
