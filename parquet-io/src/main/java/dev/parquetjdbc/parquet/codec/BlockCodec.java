package dev.parquetjdbc.parquet.codec;

import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** LZ4 and LZO. Under their older codec numbers, writers disagree on framing, so both are tried. */
enum BlockCodec implements Codec {
  LZ4_RAW,
  LZ4,
  LZO;

  @Override
  public int decompress(byte[] input, int length, byte[] output, int size) throws IOException {
    Decompressor blocks = this == LZO ? new LzoDecompressor() : new Lz4Decompressor();
    if (this != LZ4_RAW && decompressFrames(blocks, input, length, output, size)) {
      return size;
    }
    return blocks.decompress(input, 0, length, output, 0, size);
  }

  /**
   * Hadoop's framing: each frame gives its decompressed size and then blocks, each after its
   * compressed size. Returns false if the input is not of that form.
   */
  private static boolean decompressFrames(
      Decompressor blocks, byte[] stored, int length, byte[] output, int size) {
    ByteBuffer input = ByteBuffer.wrap(stored, 0, length);
    int written = 0;
    long frameEnd = 0;
    while (input.remaining() >= Integer.BYTES && frameEnd <= size) {
      int number = input.getInt();
      if (written == frameEnd) {
        frameEnd += Integer.toUnsignedLong(number);
      } else if (number <= 0 || number > input.remaining()) {
        return false;
      } else {
        try {
          written +=
              blocks.decompress(
                  stored, input.position(), number, output, written, (int) frameEnd - written);
        } catch (MalformedInputException notFramed) {
          return false;
        }
        input.position(input.position() + number);
      }
    }
    return written == size && !input.hasRemaining();
  }

  @Override
  public int maxExpansion() {
    return 256;
  }

  @Override
  public @Nullable InputStream stream(InputStream compressed) {
    return null;
  }
}
