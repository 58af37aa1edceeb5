package dev.parquetjdbc.parquet.codec;

import dev.parquetjdbc.vectors.LittleEndian;
import java.util.Arrays;

/**
 * Snappy for pages of eight-byte numbers. Counters, times and amounts share their high bytes with
 * their neighbours, so each word is compared with the one before and nothing is searched for. That
 * is several times quicker than the library, which is still used wherever a sample shows that it
 * finds more.
 */
final class WordSnappy implements Compressor {
  private static final int SAMPLE_BYTES = 4 * 1024;

  /** Snappy's shortest copy. */
  private static final int MIN_COPY = 4;

  /** A copy's two bytes, for the shortest length and a distance of one word. */
  private static final int COPY = Long.BYTES << 8 | 1;

  /** The tag of a literal whose length follows in four bytes. */
  private static final int LONG_LITERAL = 63 << 2;

  private final Compressor library;

  WordSnappy(Compressor library) {
    this.library = library;
  }

  @Override
  public int compress(byte[] input, int length, byte[] output) {
    return length >= 8 * SAMPLE_BYTES && suits(input, length, output)
        ? encode(input, length, output)
        : library.compress(input, length, output);
  }

  /** Samples each third of the page, keeping in step with its words. */
  private boolean suits(byte[] input, int length, byte[] scratch) {
    for (int third = 0; third < 3; third++) {
      int end = length - third * ((length / 3) & -Long.BYTES);
      byte[] sample = Arrays.copyOfRange(input, end - SAMPLE_BYTES, end);
      if (encode(sample, SAMPLE_BYTES, scratch)
          > library.compress(sample, SAMPLE_BYTES, scratch) + SAMPLE_BYTES / 100) {
        return false;
      }
    }
    return true;
  }

  /** Words are counted from the end. A word never takes more than nine bytes. */
  private static int encode(byte[] input, int length, byte[] output) {
    int written = 0;
    for (int rest = length; rest > 0; rest >>>= 7) {
      output[written++] = (byte) (rest > 0x7F ? rest | 0x80 : rest);
    }
    int copied = 0;
    for (int at = length % Long.BYTES + Long.BYTES; at < length; at += Long.BYTES) {
      long word = LittleEndian.longAt(input, at);
      // At least one byte is left for the literal, which spares a branch.
      int shared =
          Long.numberOfLeadingZeros((word ^ LittleEndian.longAt(input, at - Long.BYTES)) | 1) >>> 3;
      if (shared >= MIN_COPY) {
        if (copied < at) {
          written = literal(input, copied, at - copied, output, written);
        }
        int own = Long.BYTES - shared;
        long literal = (word & (-1L >>> (8 * shared))) << 8 | (long) (own - 1) << 2;
        long copy = COPY | (long) (shared - MIN_COPY) << 2;
        LittleEndian.putLong(output, written, literal | copy << (8 * own + 8));
        written += own + 3;
        copied = at + Long.BYTES;
      }
    }
    return copied < length ? literal(input, copied, length - copied, output, written) : written;
  }

  private static int literal(byte[] input, int from, int length, byte[] output, int to) {
    boolean isShort = length <= SnappyDecoder.SHORT_LITERAL;
    LittleEndian.putLong(
        output, to, isShort ? (length - 1L) << 2 : (length - 1L) << 8 | LONG_LITERAL);
    int start = to + (isShort ? 1 : 1 + Integer.BYTES);
    System.arraycopy(input, from, output, start, length);
    return start + length;
  }
}
