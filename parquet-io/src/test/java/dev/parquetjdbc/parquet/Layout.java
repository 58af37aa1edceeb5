package dev.parquetjdbc.parquet;

import java.util.List;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * Ways for parquet-java to lay out a file, which between them use every encoding and codec it has.
 */
enum Layout implements TestFiles.Settings {
  PLAIN(false, 0, CompressionCodecName.UNCOMPRESSED),
  DICTIONARY(false, 1 << 20, CompressionCodecName.SNAPPY),
  DICTIONARY_THAT_FILLS_UP(false, 600, CompressionCodecName.LZO),
  DELTA(true, 0, CompressionCodecName.UNCOMPRESSED),
  VERSION_2_DICTIONARY(true, 1 << 20, CompressionCodecName.ZSTD),
  VERSION_2_DICTIONARY_THAT_FILLS_UP(true, 600, CompressionCodecName.GZIP),
  BYTE_STREAM_SPLIT(true, 0, CompressionCodecName.LZ4_RAW),
  BARE_OLD_LZ4(false, 0, CompressionCodecName.LZ4);

  private final boolean version2;
  private final int dictionaryBytes;
  private final CompressionCodecName codec;

  Layout(boolean version2, int dictionaryBytes, CompressionCodecName codec) {
    this.version2 = version2;
    this.dictionaryBytes = dictionaryBytes;
    this.codec = codec;
  }

  @Override
  public void accept(ExampleParquetWriter.Builder builder) {
    builder
        .withWriterVersion(version2 ? WriterVersion.PARQUET_2_0 : WriterVersion.PARQUET_1_0)
        .withDictionaryEncoding(dictionaryBytes > 0)
        .withDictionaryPageSize(Math.max(64, dictionaryBytes))
        .withCompressionCodec(codec)
        .withPageRowCountLimit(70)
        .withPageSize(1024)
        .withRowGroupRowCountLimit(600)
        .withStatisticsTruncateLength(20)
        .withMaxBloomFilterBytes(2048)
        .withBloomFilterEnabled(true);
    if (this == BYTE_STREAM_SPLIT) {
      List.of("small", "big", "single", "real", "fee", "uid")
          .forEach(column -> builder.withByteStreamSplitEncoding(column, true));
    }
  }
}
