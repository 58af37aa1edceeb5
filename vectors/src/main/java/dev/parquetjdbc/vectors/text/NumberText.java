package dev.parquetjdbc.vectors.text;

import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Numbers to and from text. The parsers return null for text that is not a number. */
public final class NumberText {
  /** Longer than any number that a type can hold, and short enough to parse at once. */
  private static final int MAX_LENGTH = 4096;

  /** Enough to tell any two doubles apart. */
  private static final int DOUBLE_DIGITS = 17;

  /** Those that a double holds exactly. */
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };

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
    BigDecimal quick = quickShortest(value, Math.ulp(value), 15);
    // Before Java 19, toString sometimes gives a digit too many, so it is no help.
    return quick != null
        ? quick
        : search(
            value,
            Math.abs(value) >= Double.MIN_NORMAL ? 15 : 1,
            decimal -> decimal.doubleValue() == value);
  }

  private static BigDecimal shortest(float value) {
    BigDecimal quick = quickShortest(value, Math.ulp(value), 6);
    return quick != null
        ? quick
        : search(
            value,
            Math.abs(value) >= Float.MIN_NORMAL ? 6 : 1,
            decimal -> decimal.floatValue() == value);
  }

  /** No two decimals of {@code fewestDigits} are the same value, so shorter ones show as zeros. */
  private static BigDecimal search(
      double value, int fewestDigits, Function<BigDecimal, Boolean> readsBack) {
    BigDecimal exact = new BigDecimal(value);
    for (int digits = fewestDigits; ; digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (digits == DOUBLE_DIGITS || readsBack.apply(rounded)) {
        return rounded.stripTrailingZeros();
      }
    }
  }

  /**
   * The same search in longs, for everyday magnitudes. Scaled to 17 digits, the value is exactly
   * the sum of two doubles. Null where a tie or the edge of the rounding interval needs more care.
   */
  private static @Nullable BigDecimal quickShortest(double value, double ulp, int fewestDigits) {
    double magnitude = Math.abs(value);
    if (!(magnitude >= 1e-5 && magnitude < 1e16)) {
      return null;
    }
    int scale = DOUBLE_DIGITS - 1 - (int) Math.floor(Math.log10(magnitude));
    double power = POWERS_OF_TEN[scale];
    double high = magnitude * power;
    double low = Math.fma(magnitude, power, -high);
    long whole = (long) high + (long) Math.floor(low);
    double fraction = low - Math.floor(low);
    // Below a power of two, the values lie twice as close.
    boolean lopsided = Double.doubleToRawLongBits(value) << 12 == 0;
    double reach = ulp * power / (lopsided ? 4 : 2);
    for (int digits = fewestDigits; digits <= DOUBLE_DIGITS && high >= 1e16; digits++) {
      long unit = Values.powerOfTen(DOUBLE_DIGITS - digits);
      double below = (double) (whole % unit) + fraction;
      double distance = Math.min(below, (double) unit - below);
      if (Math.abs(distance / reach - 1) < 1e-6
          || Math.abs(2 * below - (double) unit) < 1e-3
          || (lopsided && distance > reach)) {
        return null;
      }
      if (distance < reach) {
        long rounded = whole / unit + (2 * below > (double) unit ? 1 : 0);
        return BigDecimal.valueOf(value < 0 ? -rounded : rounded, scale - DOUBLE_DIGITS + digits)
            .stripTrailingZeros();
      }
    }
    return null;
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
      BigDecimal withPoint = value.scale() > 0 ? value : value.setScale(1);
      // Several times as fast as toPlainString.
      long digits = withPoint.scaleByPowerOfTen(withPoint.scale()).longValue();
      return new TextBuffer(24).appendDecimal(digits, withPoint.scale()).toString();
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
