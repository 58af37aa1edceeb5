package dev.parquetjdbc.parquet.codec;

import static dev.parquetjdbc.parquet.io.LittleEndian.intAt;
import static dev.parquetjdbc.parquet.io.LittleEndian.longAt;
import static dev.parquetjdbc.parquet.io.LittleEndian.putLong;

import dev.parquetjdbc.parquet.io.LittleEndian;

/**
 * Decodes Snappy's literals and copies from one array to another, and can stop between any two. It
 * moves whole words, so both arrays need slack. The JVM's bounds checks are its only ones: damaged
 * data ends in an {@link IndexOutOfBoundsException}, or in positions that the caller finds wrong.
 */
final class SnappyDecoder {
  /** The longest literal whose tag holds its length. */
  static final int SHORT_LITERAL = 60;

  /** A copy of 64 bytes takes three. */
  static final int MAX_EXPANSION = 22;

  /** For each tag, a copy's length and, from bit 8, the part of its distance that the tag holds. */
  private static final int[] COPIES = new int[256];

  /** For each distance below 8, the factor that repeats so many bytes across a word. */
  private static final long[] REPEATERS = new long[Long.BYTES];

  /** For each distance below 8, the bytes of whole repeats in a word. */
  private static final int[] STRIDES = {0, 8, 8, 6, 8, 5, 6, 7};

  static {
    for (int tag = 0; tag < COPIES.length; tag++) {
      COPIES[tag] =
          (tag & 3) == 1 ? (4 + ((tag >>> 2) & 7)) | ((tag >>> 5) << 16) : (tag >>> 2) + 1;
    }
    for (int distance = 1; distance < Long.BYTES; distance++) {
      for (int start = 0; start < Long.BYTES; start += distance) {
        REPEATERS[distance] |= 1L << (8 * start);
      }
    }
  }

  final byte[] input;
  final byte[] output;
  int read;
  int written;

  SnappyDecoder(byte[] input, int read, byte[] output) {
    this.input = input;
    this.read = read;
    this.output = output;
  }

  /**
   * Decodes the elements that start before {@code end}, but stops after the header of a long
   * literal and returns its length, for the caller to copy; otherwise returns 0.
   *
   * <p>A literal and the copy after it share one turn of the loop, which gives the processor a
   * branch that it can predict for columns of numbers, where they alternate.
   */
  long decode(int end) {
    byte[] in = input;
    byte[] out = output;
    int from = read;
    int to = written;
    while (from < end) {
      int tag = in[from] & 0xFF;
      if ((tag & 3) == 0) {
        int length = (tag >>> 2) + 1;
        if (length > SHORT_LITERAL) {
          break;
        }
        literal(in, from + 1, out, to, length);
        from += length + 1;
        to += length;
        tag = in[from] & 0xFF;
        if (from >= end || (tag & 3) == 0) {
          continue;
        }
      }
      int kind = tag & 3;
      int copy = COPIES[tag];
      int distance = intAt(in, from + 1);
      if (kind == 3) {
        from++; // Its distance takes four bytes.
      } else {
        distance = (distance & ((1 << (8 * kind)) - 1)) | (copy >>> 8);
      }
      from += kind + 1;
      copy(out, to, distance, copy & 0xFF);
      to += copy & 0xFF;
    }
    read = from;
    written = to;
    return from < end ? longLiteralLength() : 0;
  }

  private long longLiteralLength() {
    int width = ((input[read] & 0xFF) >>> 2) + 1 - SHORT_LITERAL;
    read += 1 + width;
    return LittleEndian.unsignedAt(input, read - width, width) + 1;
  }

  /** Copies some of a long literal. */
  void copyLiteral(int length) {
    System.arraycopy(input, read, output, written, length);
    read += length;
    written += length;
  }

  private static void literal(byte[] in, int from, byte[] out, int to, int length) {
    putLong(out, to, longAt(in, from));
    for (int done = Long.BYTES; done < length; done += Long.BYTES) {
      putLong(out, to + done, longAt(in, from + done));
    }
  }

  private static void copy(byte[] out, int to, int distance, int length) {
    if (length <= 2 * Long.BYTES && distance >= Long.BYTES) {
      putLong(out, to, longAt(out, to - distance));
      putLong(out, to + Long.BYTES, longAt(out, to - distance + Long.BYTES));
    } else if (distance >= Long.BYTES) {
      literal(out, to - distance, out, to, length);
    } else {
      repeat(out, to, distance, length);
    }
  }

  private static void repeat(byte[] out, int to, int distance, int length) {
    int stride = STRIDES[distance];
    if (stride == 0) {
      throw new IndexOutOfBoundsException("a copy has no distance");
    }
    long word = (longAt(out, to - distance) & ((1L << (8 * distance)) - 1)) * REPEATERS[distance];
    for (int done = 0; done < length; done += stride) {
      putLong(out, to + done, word);
    }
  }
}
