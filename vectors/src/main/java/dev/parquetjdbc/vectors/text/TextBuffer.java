package dev.parquetjdbc.vectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.parquetjdbc.vectors.Values;
import dev.parquetjdbc.vectors.VectorBuilder;
import java.math.BigDecimal;
import java.util.Arrays;

/** Text being built as UTF-8, which is how vectors hold it and how it is written out. */
public final class TextBuffer {
  private static final int MAX_DIGITS = 19;

  private byte[] bytes;
  private int length;

  public TextBuffer(int capacity) {
    bytes = new byte[capacity];
  }

  /** The text is the first {@link #length} of these, until more is appended. */
  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public void truncate(int newLength) {
    length = newLength;
  }

  /** Makes room for {@code count} more bytes, and returns where they start. */
  private int extend(int count) {
    int start = length;
    if (count > bytes.length - start) {
      int needed = VectorBuilder.checkedLength((long) start + count);
      bytes = Arrays.copyOf(bytes, Math.max(needed, bytes.length + bytes.length / 2));
    }
    length += count;
    return start;
  }

  public TextBuffer appendAscii(char character) {
    int at = extend(1);
    bytes[at] = (byte) character;
    return this;
  }

  public TextBuffer append(byte[] utf8, int start, int count) {
    int at = extend(count);
    System.arraycopy(utf8, start, bytes, at, count);
    return this;
  }

  public TextBuffer append(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    return append(utf8, 0, utf8.length);
  }

  /** A number that is not negative, with zeros before it to fill the width. */
  public TextBuffer appendPadded(long number, int width) {
    int start = extend(Math.max(width, digits(number)));
    long rest = number;
    for (int at = length - 1; at >= start; at--) {
      long tens = rest / 10;
      bytes[at] = (byte) ('0' + rest - tens * 10);
      rest = tens;
    }
    return this;
  }

  private static int digits(long number) {
    // 1233 / 4096 is just under log10(2), so this is the count or one less.
    int estimate = (Long.SIZE - Long.numberOfLeadingZeros(number)) * 1233 >>> 12;
    return number >= Values.powerOfTen(estimate) ? estimate + 1 : estimate;
  }

  /** A number with {@code scale} digits after the point, and no point if that is 0. */
  public TextBuffer appendDecimal(long unscaled, int scale) {
    if (unscaled == Long.MIN_VALUE || scale >= MAX_DIGITS) {
      return append(BigDecimal.valueOf(unscaled, scale).toPlainString());
    }
    if (unscaled < 0) {
      appendAscii('-');
    }
    appendPadded(Math.abs(unscaled), scale + 1);
    if (scale > 0) {
      int point = extend(1) - scale;
      System.arraycopy(bytes, point, bytes, point + 1, scale);
      bytes[point] = '.';
    }
    return this;
  }

  /** Bytes that are not UTF-8 become U+FFFD. */
  @Override
  public String toString() {
    return new String(bytes, 0, length, UTF_8);
  }
}
