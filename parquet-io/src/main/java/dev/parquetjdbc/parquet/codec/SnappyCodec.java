package dev.parquetjdbc.parquet.codec;

import dev.parquetjdbc.parquet.io.ByteReader;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyNative;

/** Snappy, through {@code library} if there is one. */
record SnappyCodec(@Nullable SnappyNative library) implements Codec {
  static final Codec BEST = new SnappyCodec(SnappyLibrary.load());

  @Override
  public int decompress(byte[] input, int length, byte[] output, int size) throws IOException {
    // The native code writes as many bytes as the data says, whatever the room.
    if (new ByteReader(input, 0, length).varint() != size) {
      throw new IOException("its size differs from the page header's");
    }
    return library == null
        ? new SnappyDecompressor().decompress(input, 0, length, output, 0, size)
        : library.rawUncompress(input, 0, length, output, 0);
  }

  @Override
  public int maxExpansion() {
    return 22; // A copy of 64 bytes takes three.
  }

  @Override
  public InputStream stream(InputStream compressed) throws IOException {
    return new SnappyStream(compressed);
  }

  @Override
  public boolean streamsQuickly() {
    return false;
  }
}
