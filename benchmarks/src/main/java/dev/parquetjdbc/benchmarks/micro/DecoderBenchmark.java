package dev.parquetjdbc.benchmarks.micro;

import dev.parquetjdbc.parquet.ParquetFile;
import dev.parquetjdbc.parquet.metadata.Encoding;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** The time for each value to read one column, which parquet-java wrote in a given encoding. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class DecoderBenchmark extends Defaults {
  private static final int ROWS = 1 << 20;
  private static final int DISTINCT_VALUES = 5_000;

  /** A physical type and its encoding. */
  public enum Column {
    INT32_PLAIN("int32", Encoding.PLAIN),
    INT64_PLAIN("int64", Encoding.PLAIN),
    INT64_DICTIONARY("int64", Encoding.PLAIN_DICTIONARY),
    INT64_DELTA("int64", Encoding.DELTA_BINARY_PACKED),
    DOUBLE_SPLIT("double", Encoding.BYTE_STREAM_SPLIT),
    BYTES_PLAIN("binary", Encoding.PLAIN),
    BYTES_DICTIONARY("binary", Encoding.PLAIN_DICTIONARY),
    BYTES_DELTA("binary", Encoding.DELTA_BYTE_ARRAY);

    private final String type;
    private final Encoding encoding;

    Column(String type, Encoding encoding) {
      this.type = type;
      this.encoding = encoding;
    }
  }

  @Param public Column column;

  @Param({"0", "30"})
  public int nullPercent;

  @Param("UNCOMPRESSED")
  public CompressionCodecName codec;

  private Path path;
  private ParquetFile file;

  @Setup
  public void write() throws IOException {
    path = Files.createTempFile("decoder", ".parquet");
    MessageType schema =
        MessageTypeParser.parseMessageType("message m { optional " + column.type + " v; }");
    Random random = new Random(1);
    try (ParquetWriter<Group> writer = writer(schema)) {
      for (int i = 0; i < ROWS; i++) {
        Group row = new SimpleGroup(schema);
        if (random.nextInt(100) >= nullPercent) {
          add(row, random.nextInt(DISTINCT_VALUES));
        }
        writer.write(row);
      }
    }
    file = ParquetFile.open(path);
  }

  /** parquet-java takes no encoding by name. Without a dictionary, version 2 means a delta. */
  private ParquetWriter<Group> writer(MessageType schema) throws IOException {
    boolean isDelta =
        column.encoding == Encoding.DELTA_BINARY_PACKED
            || column.encoding == Encoding.DELTA_BYTE_ARRAY;
    return ExampleParquetWriter.builder(new LocalOutputFile(path))
        .withType(schema)
        .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
        .withCompressionCodec(codec)
        .withPageWriteChecksumEnabled(false)
        .withWriterVersion(isDelta ? WriterVersion.PARQUET_2_0 : WriterVersion.PARQUET_1_0)
        .withDictionaryEncoding(column.encoding == Encoding.PLAIN_DICTIONARY)
        .withByteStreamSplitEncoding(column.encoding == Encoding.BYTE_STREAM_SPLIT)
        .build();
  }

  private void add(Group row, int value) {
    switch (column.type) {
      case "int32" -> row.add(0, value);
      case "int64" -> row.add(0, (long) value);
      case "double" -> row.add(0, value / 100.0);
      default -> row.add(0, "customer#" + value);
    }
  }

  @Benchmark
  @OperationsPerInvocation(ROWS)
  public void read(Blackhole sink) {
    try (BatchStream batches = file.selectAll().batches()) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        sink.consume(batch);
      }
    }
  }

  @TearDown
  public void delete() throws IOException {
    file.close();
    Files.delete(path);
  }
}
