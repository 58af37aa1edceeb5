package dev.parquetjdbc.engine.function.string;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.engine.function.kernel.Row;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import dev.parquetjdbc.vectors.text.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills the values after a row's first argument into it, as C's printf or Python's format does. */
final class Templates {
  private static final Pattern PERCENT =
      Pattern.compile(
          "%%|%(?:(?<index>\\d{1,4})\\$)?(?<flags>[-+ 0,#]{0,6})(?<width>\\d{0,6})(?<precision>\\.\\d{1,4})?l{0,2}(?<type>[a-zA-Z]?)");
  private static final Pattern BRACES =
      Pattern.compile(
          "\\{\\{|}}|\\{(?<index>\\d{1,4})?(?::(?:(?<fill>[^{}])?(?<align>[<>^]))?(?<flags>[+ ]?#?0?)(?<width>\\d{0,6})"
              + "(?<comma>,?)(?<precision>\\.\\d{1,4})?(?<type>[a-zA-Z]?))?}");

  private final Row row;
  private int used;

  private Templates(Row row) {
    this.row = row;
  }

  static String printf(Row row) {
    return new Templates(row).fill(PERCENT, Templates::percent);
  }

  static String format(Row row) {
    return row.string(0).indexOf('{') < 0 && row.arity() > 1
        ? printf(row)
        : new Templates(row).fill(BRACES, Templates::braces);
  }

  private String fill(Pattern placeholders, BiFunction<Templates, Matcher, String> replacement) {
    Matcher matcher = placeholders.matcher(row.string(0));
    StringBuilder out = new StringBuilder();
    while (matcher.find()) {
      boolean doubled = List.of("%%", "{{", "}}").contains(matcher.group());
      matcher.appendReplacement(out, "");
      out.append(doubled ? matcher.group().substring(1) : replacement.apply(this, matcher));
      Row.checkSize(out.length());
    }
    return matcher.appendTail(out).toString();
  }

  private String percent(Matcher placeholder) {
    int argument = argument(placeholder, 0);
    String layout =
        placeholder.group("flags") + placeholder.group("width") + part(placeholder, "precision");
    return render(argument, layout, placeholder.group("type"));
  }

  private String braces(Matcher placeholder) {
    int argument = argument(placeholder, 1);
    DataType type = row.type(argument);
    String flags = part(placeholder, "flags") + part(placeholder, "comma");
    String width = part(placeholder, "width");
    String precision = part(placeholder, "precision");
    String conversion = part(placeholder, "type");
    if (conversion.isEmpty()) {
      boolean plain = !type.isNumeric() || (flags + precision).isEmpty();
      conversion = plain ? "s" : type.isInteger() ? "d" : precision.isEmpty() ? "f" : "g";
    }
    String text =
        render(argument, flags + (flags.contains("0") ? width : "") + precision, conversion);
    int missing =
        Math.max(
            0,
            (width.isEmpty() ? 0 : Integer.parseInt(width))
                - text.codePointCount(0, text.length()));
    String align =
        Objects.requireNonNullElse(placeholder.group("align"), type.isNumeric() ? ">" : "<");
    String fill = Objects.requireNonNullElse(placeholder.group("fill"), " ");
    int before = align.equals(">") ? missing : align.equals("^") ? missing / 2 : 0;
    return fill.repeat(before) + text + fill.repeat(missing - before);
  }

  private static String part(Matcher placeholder, String group) {
    return Objects.requireNonNullElse(placeholder.group(group), "");
  }

  private int argument(Matcher placeholder, int indexOffset) {
    String index = placeholder.group("index");
    int argument = index == null ? ++used : Integer.parseInt(index) + indexOffset;
    if (argument < 1 || argument >= row.arity()) {
      throw Fault.INVALID_ARGUMENT.error("The format has no value for %s", placeholder.group());
    }
    return argument;
  }

  private String render(int argument, String layout, String conversion) {
    Object value = requireNonNull(row.value(argument));
    String text = ValueText.of(row.type(argument), value, row.zone());
    Object operand =
        switch (conversion) {
          case "s" -> text;
          case "d", "i", "x", "X", "o" ->
              value instanceof BigDecimal whole && whole.scale() == 0
                  ? whole.toBigInteger()
                  : value;
          case "f", "e", "E", "g", "G" ->
              value instanceof Number number ? exactly(number, conversion, layout) : value;
          default ->
              throw Fault.INVALID_ARGUMENT.error(
                  "The format has an unknown conversion '%s'", conversion);
        };
    try {
      return String.format(
          Locale.ROOT, "%" + layout + (conversion.equals("i") ? "d" : conversion), operand);
    } catch (IllegalFormatException e) {
      throw new FaultException(
          Fault.INVALID_ARGUMENT, "Cannot format " + text + " with %" + layout + conversion, e);
    }
  }

  /** Java rounds a double's shortest digits half up, where C rounds its exact value half even. */
  private static Number exactly(Number number, String conversion, String layout) {
    if (number instanceof BigDecimal) {
      return number;
    }
    double value = number.doubleValue();
    if (!Double.isFinite(value) || value == 0 || !conversion.equals("f")) {
      return value;
    }
    int point = layout.indexOf('.');
    return new BigDecimal(value)
        .setScale(
            point < 0 ? 6 : Integer.parseInt(layout.substring(point + 1)), RoundingMode.HALF_EVEN);
  }

  static String size(long bytes) {
    double size = Math.abs((double) bytes);
    int unit = 0;
    for (; size >= 1024 && unit < 5; unit++) {
      size /= 1024;
    }
    if (unit == 0) {
      return bytes + (size == 1 ? " byte" : " bytes");
    }
    long tenths = (long) (size * 10);
    return (bytes < 0 ? "-" : "")
        + tenths / 10
        + "."
        + tenths % 10
        + " "
        + " KMGTP".charAt(unit)
        + "iB";
  }
}
