package dev.parquetjdbc.parquet.codec;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.util.Native;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Zstandard. */
record ZstandardCodec(boolean isNative) implements Codec {
  static final ZstandardCodec BEST = new ZstandardCodec(loadNative());

  private static boolean loadNative() {
    try {
      Native.load();
      return true;
    } catch (LinkageError | RuntimeException unavailable) {
      return false;
    }
  }

  @Override
  public int decompress(byte[] input, int length, byte[] output, int size) {
    if (!isNative) {
      return new ZstdDecompressor().decompress(input, 0, length, output, 0, size);
    }
    try (ZstdDecompressCtx context = new ZstdDecompressCtx()) {
      return context.decompressByteArray(output, 0, size, input, 0, length);
    }
  }

  @Override
  public int maxExpansion() {
    return 32 * 1024; // A block of 128 KB can be one repeated byte after a header of three.
  }

  @Override
  public InputStream stream(InputStream compressed) throws IOException {
    return isNative ? new ZstdInputStreamNoFinalizer(compressed) : new ZstdInputStream(compressed);
  }
}
