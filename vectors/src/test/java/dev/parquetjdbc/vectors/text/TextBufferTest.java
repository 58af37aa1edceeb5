package dev.parquetjdbc.vectors.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.vectors.Values;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TextBufferTest {
  @Test
  void decimalsOfEveryLengthAndScaleAreSpelledAsBigDecimalSpellsThem() {
    LongStream edges =
        LongStream.concat(
            IntStream.range(0, 19).mapToLong(Values::powerOfTen),
            LongStream.range(0, 64).map(bit -> 1L << bit));
    for (long value : edges.flatMap(edge -> LongStream.of(edge - 1, edge, -edge)).toArray()) {
      for (int scale = 0; scale < 22; scale++) {
        assertThat(new TextBuffer(0).appendDecimal(value, scale))
            .hasToString(BigDecimal.valueOf(value, scale).toPlainString());
      }
    }
  }
}
