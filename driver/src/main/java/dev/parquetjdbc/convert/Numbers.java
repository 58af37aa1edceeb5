package dev.parquetjdbc.convert;

import dev.parquetjdbc.vectors.Fault;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers and booleans from each other and from text. A value that does not fit is an error. */
final class Numbers {
  /** Text such as 1e999999999 would otherwise take minutes to become an integer. */
  private static final int MAX_EXPONENT = 10_000;

  private static final Pattern SPECIAL =
      Pattern.compile("([+-]?)(?:(nan)|inf|infinity)", Pattern.CASE_INSENSITIVE);

  private Numbers() {}

  static boolean accepts(Object value) {
    return value instanceof Number || value instanceof Boolean || value instanceof String;
  }

  static boolean toBoolean(Object value) {
    if (value instanceof String text) {
      return switch (text.strip().toLowerCase(Locale.ROOT)) {
        case "true", "t", "yes", "y", "1" -> true;
        case "false", "f", "no", "n", "0" -> false;
        default -> throw Fault.INVALID_CAST.error("'%s' is not a boolean", text);
      };
    }
    return toDouble(value) != 0;
  }

  /** Drops any fraction, as a cast does in Java. */
  static long toInteger(Object value, int bits) {
    BigInteger whole = toBigInteger(value);
    if (whole.bitLength() >= bits) {
      throw Fault.OUT_OF_RANGE.error("%s is out of range for a %d-bit integer", value, bits);
    }
    return whole.longValue();
  }

  static BigInteger toBigInteger(Object value) {
    boolean isFloating = value instanceof Double || value instanceof Float;
    return (isFloating ? new BigDecimal(finite((Number) value)) : toDecimal(value)).toBigInteger();
  }

  static BigDecimal toDecimal(Object value) {
    if (value instanceof BigDecimal decimal) {
      return bounded(decimal);
    } else if (value instanceof Boolean flag) {
      return flag ? BigDecimal.ONE : BigDecimal.ZERO;
    } else if (value instanceof Integer || value instanceof Long) {
      return BigDecimal.valueOf(((Number) value).longValue());
    } else if (value instanceof Double || value instanceof Float) {
      finite((Number) value);
    }
    try {
      return bounded(new BigDecimal(value.toString().strip()));
    } catch (NumberFormatException e) {
      throw Fault.INVALID_CAST.error("'%s' is not a number", value);
    }
  }

  private static double finite(Number value) {
    if (!Double.isFinite(value.doubleValue())) {
      throw Fault.OUT_OF_RANGE.error("%s is out of range for an exact number", value);
    }
    return value.doubleValue();
  }

  private static BigDecimal bounded(BigDecimal value) {
    if (Math.abs((long) value.scale()) > MAX_EXPONENT) {
      throw Fault.OUT_OF_RANGE.error("The exponent of %s is out of range", value);
    }
    return value;
  }

  static double toDouble(Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    Matcher special = SPECIAL.matcher(value.toString().strip());
    if (special.matches()) {
      return Double.parseDouble(special.group(1) + (special.group(2) == null ? "Infinity" : "NaN"));
    }
    double result = toDecimal(value).doubleValue();
    if (Double.isInfinite(result)) {
      throw Fault.OUT_OF_RANGE.error("%s is out of range for a double", value);
    }
    return result;
  }

  static float toFloat(Object value) {
    double wide = toDouble(value);
    if (Double.isFinite(wide) && Float.isInfinite((float) wide)) {
      throw Fault.OUT_OF_RANGE.error("%s is out of range for a float", value);
    }
    return (float) wide;
  }
}
