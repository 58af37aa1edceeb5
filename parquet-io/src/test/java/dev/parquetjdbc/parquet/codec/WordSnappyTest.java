package dev.parquetjdbc.parquet.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.parquet.metadata.Compression;
import dev.parquetjdbc.vectors.LittleEndian;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordSnappyTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void anyDecoderRestoresWordsWhateverTheyShare(int offset) {
    Random random = new Random(offset);
    byte[] page = new byte[offset + 8 * 6000];
    long word = 0;
    for (int at = offset; at < page.length; at += Long.BYTES) {
      word ^= random.nextLong() >>> random.nextInt(at % 4000 < 400 ? 8 : 64);
      LittleEndian.putLong(page, at, word);
    }
    Compressor neverBetter = (input, length, output) -> 2 * length;
    byte[] compressed = new byte[(int) Compressor.maxLength(page.length)];
    byte[] restored = new byte[page.length];

    int size = new WordSnappy(neverBetter).compress(page, page.length, compressed);
    new SnappyDecompressor().decompress(compressed, 0, size, restored, 0, restored.length);

    assertThat(restored).isEqualTo(page);
  }

  @Test
  void theLibraryTakesWhatItCompressesBetter() {
    byte[] zeros = new byte[80_000];
    byte[] compressed = new byte[(int) Compressor.maxLength(zeros.length)];

    assertThat(Compressor.of(Compression.SNAPPY, 0, true).compress(zeros, zeros.length, compressed))
        .isLessThan(zeros.length / 10);
  }
}
