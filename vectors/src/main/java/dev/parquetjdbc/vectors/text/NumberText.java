package dev.parquetjdbc.vectors.text;

import dev.parquetjdbc.vectors.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers to and from text. The parsers return null for text that is not a number. */
public final class NumberText {
  /** Longer than any number that a type can hold, and short enough to parse at once. */
  private static final int MAX_LENGTH = 4096;

  private NumberText() {}

  /** The shortest text that reads back the same: {@code 1.0}, {@code 1e+16}, {@code nan}. */
  public static String of(double value) {
    return Double.isFinite(value) && value != 0 ? layOut(shortest(value)) : special(value);
  }

  /** Like {@link #of(double)}, with only as many digits as a float needs. */
  public static String of(float value) {
    return Float.isFinite(value) && value != 0 ? layOut(shortest(value)) : special(value);
  }

  /** The decimal with the fewest digits that rounds to this finite value. */
  public static BigDecimal shortest(double value) {
    // Before Java 19, toString sometimes gives a digit too many.
    BigDecimal printed = BigDecimal.valueOf(value).stripTrailingZeros();
    boolean normal = Math.abs(value) >= Double.MIN_NORMAL;
    if (normal && printed.precision() <= 15) {
      return printed;
    }
    BigDecimal exact = new BigDecimal(value);
    for (int digits = normal ? 15 : 1; ; digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (digits == 17 || rounded.doubleValue() == value) {
        return rounded.stripTrailingZeros();
      }
    }
  }

  private static BigDecimal shortest(float value) {
    BigDecimal exact = new BigDecimal(value);
    for (int digits = Math.abs(value) >= Float.MIN_NORMAL ? 6 : 1; ; digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (digits == 9 || rounded.floatValue() == value) {
        return rounded.stripTrailingZeros();
      }
    }
  }

  private static String special(double value) {
    if (value == 0) {
      return Double.toString(value);
    }
    return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
  }

  private static String layOut(BigDecimal value) {
    int exponent = value.precision() - value.scale() - 1;
    if (exponent >= -4 && exponent < 16) {
      return value.toPlainString() + (value.scale() > 0 ? "" : ".0");
    }
    return value.scaleByPowerOfTen(-exponent).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  /** Reads a number and rounds it half away from zero; null also if it is beyond every type. */
  public static @Nullable BigDecimal parseDecimal(String text, int scale) {
    String number = plain(text);
    if (number == null) {
      return null;
    }
    try {
      BigDecimal value = new BigDecimal(number);
      long magnitude = (long) value.precision() - value.scale();
      if (value.signum() == 0 || magnitude < -scale) {
        return BigDecimal.valueOf(0, scale);
      }
      return magnitude > DataType.MAX_DECIMAL_PRECISION
          ? null
          : value.setScale(scale, RoundingMode.HALF_UP);
    } catch (NumberFormatException exponentTooLarge) {
      return null;
    }
  }

  /** Like {@link #parseDecimal} at scale 0, but also reads {@code 0x1f} and {@code 0b101}. */
  public static @Nullable BigDecimal parseInteger(String text) {
    String digits = text.strip().toLowerCase(Locale.ROOT);
    int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0b") ? 2 : 10;
    if (radix == 10) {
      return parseDecimal(text, 0);
    }
    boolean valid =
        digits.length() > 2
            && digits.length() < MAX_LENGTH
            && digits.chars().skip(2).allMatch(c -> c < 128 && Character.digit(c, radix) >= 0);
    return valid ? new BigDecimal(new BigInteger(digits.substring(2), radix)) : null;
  }

  public static @Nullable Double parseDouble(String text) {
    String number = plain(text);
    if (number != null) {
      return Double.valueOf(number);
    }
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "nan", "+nan", "-nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }

  /** The number without spaces around it or underscores between its digits, if it is one. */
  private static @Nullable String plain(String text) {
    String number = text.trim();
    TextCursor cursor = new TextCursor(number);
    cursor.sign();
    int digits = cursor.skipDigits();
    if (cursor.accept('.')) {
      digits += cursor.skipDigits();
    }
    if (cursor.accept('e') || cursor.accept('E')) {
      cursor.sign();
      digits = Math.min(digits, cursor.skipDigits());
    }
    return digits > 0 && cursor.atEnd() && number.length() < MAX_LENGTH
        ? number.replace("_", "")
        : null;
  }
}
