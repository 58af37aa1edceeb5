package dev.parquetjdbc.parquet.codec;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.brotli.dec.BrotliInputStream;

/** The codecs whose libraries offer only streams. */
enum StreamCodec implements Codec {
  GZIP,
  BROTLI;

  private static final int GZIP_BUFFER_BYTES = 16 * 1024;

  @Override
  public int decompress(byte[] input, int length, byte[] output, int size) throws IOException {
    try (InputStream stream = stream(new ByteArrayInputStream(input, 0, length))) {
      int count = stream.readNBytes(output, 0, size);
      // Reading on to the end makes gzip verify its own checksum.
      return stream.read() < 0 ? count : count + 1;
    }
  }

  @Override
  public int maxExpansion() {
    return this == GZIP ? 1032 : Integer.MAX_VALUE;
  }

  @Override
  public InputStream stream(InputStream compressed) throws IOException {
    return this == GZIP
        ? new GZIPInputStream(compressed, GZIP_BUFFER_BYTES)
        : new BrotliInputStream(compressed);
  }
}
