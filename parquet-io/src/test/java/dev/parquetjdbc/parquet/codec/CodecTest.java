package dev.parquetjdbc.parquet.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CodecTest {
  private final byte[] page = page();

  private static byte[] page() {
    Random random = new Random(3);
    byte[] bytes = new byte[500_000];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] =
          i > 5000 && i / 50 % 3 > 0 ? bytes[i - 1 - i / 1000 % 7 * 700] : (byte) random.nextInt();
    }
    return bytes;
  }

  private byte[] compress(Compressor compressor, int from, int to) {
    byte[] out = new byte[compressor.maxCompressedLength(to - from)];
    return Arrays.copyOf(out, compressor.compress(page, from, to - from, out, 0, out.length));
  }

  private void assertRestores(Codec codec, byte[] compressed) throws IOException {
    byte[] restored = new byte[page.length];
    assertThat(codec.decompress(compressed, compressed.length, restored, page.length))
        .isEqualTo(page.length);
    assertThat(restored).isEqualTo(page);
    try (InputStream stream = codec.stream(new ByteArrayInputStream(compressed))) {
      if (stream != null) {
        assertThat(stream.readAllBytes()).isEqualTo(page);
      }
    }
  }

  @Test
  void javaCodecsStandInForNativeOnes() throws IOException {
    for (Codec codec : List.of(SnappyCodec.BEST, new SnappyCodec(null))) {
      assertRestores(codec, compress(new SnappyCompressor(), 0, page.length));
    }
    for (Codec codec : List.of(ZstandardCodec.BEST, new ZstandardCodec(false))) {
      assertRestores(codec, compress(new ZstdCompressor(), 0, page.length));
    }
  }

  @Test
  void snappyDataLargerThanItsPageIsRefusedBeforeItIsWritten() {
    byte[] compressed = compress(new SnappyCompressor(), 0, page.length);

    assertThatThrownBy(
            () -> SnappyCodec.BEST.decompress(compressed, compressed.length, new byte[10], 10))
        .isInstanceOf(IOException.class);
  }

  @Test
  void oldLz4MayHaveHadoopFramesOfSeveralBlocks() throws IOException {
    ByteBuffer framed = ByteBuffer.allocate(2 * page.length);
    for (int start = 0; start < page.length; start += 50_000) {
      if (start % 100_000 == 0) {
        framed.putInt(100_000);
      }
      byte[] block = compress(new Lz4Compressor(), start, start + 50_000);
      framed.putInt(block.length).put(block);
    }

    assertRestores(BlockCodec.LZ4, Arrays.copyOf(framed.array(), framed.position()));
  }
}
