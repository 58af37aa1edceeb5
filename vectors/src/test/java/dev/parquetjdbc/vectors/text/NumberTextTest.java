package dev.parquetjdbc.vectors.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NumberTextTest {
  @Test
  void doublesHaveTheFewestDigitsThatReadBack() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 30_000; i++) {
      double value =
          switch (i % 4) {
            case 0 -> random.nextDouble() * Math.pow(10, random.nextInt(-8, 20));
            case 1 -> random.nextInt(-1_000_000, 1_000_000) / 100.0;
            case 2 ->
                Math.nextAfter(
                    Math.pow(10, random.nextInt(-6, 17)), random.nextBoolean() ? 0 : 1e20);
            default -> Math.scalb((double) random.nextInt(1, 9), random.nextInt(-20, 55));
          };

      assertThat(new BigDecimal(NumberText.of(value)))
          .isEqualByComparingTo(fewestDigits(value, false));
      assertThat(new BigDecimal(NumberText.of((float) value)))
          .isEqualByComparingTo(fewestDigits((float) value, true));
    }
  }

  private static BigDecimal fewestDigits(double value, boolean asFloat) {
    for (int digits = 1; ; digits++) {
      BigDecimal rounded =
          new BigDecimal(value).round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if ((asFloat ? rounded.floatValue() : rounded.doubleValue()) == value) {
        return rounded;
      }
    }
  }

  @Test
  void exponentsAppearOnlyForVerySmallAndVeryLargeValues() {
    assertThat(
            Stream.of(1e-5, 1e-4, -0.0, 1e15, 1e16, Double.parseDouble("2e23"), Double.NaN)
                .map(value -> NumberText.of(value.doubleValue())))
        .containsExactly("1e-05", "0.0001", "-0.0", "1000000000000000.0", "1e+16", "2e+23", "nan");
  }
}
