package dev.parquetjdbc.parquet.codec;

import dev.parquetjdbc.parquet.io.BulkInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/**
 * Decompresses one raw Snappy block a little at a time, which no library does. It serves the start
 * of a page, and pages too large to hold.
 */
final class SnappyStream extends BulkInputStream {
  /** How far back the usual compressors refer. The format allows more. */
  private static final int HISTORY = 64 * 1024;

  private static final int STEP = 16 * 1024;
  private static final int LONGEST_COPY = 64;

  private final InputStream compressed;
  private final byte[] input = new byte[STEP];
  private int inputPosition;
  private int inputLimit;

  private final byte[] output = new byte[2 * HISTORY + STEP + LONGEST_COPY];
  private int produced;
  private int served;
  private boolean forgotHistory;
  private long undecoded;
  private long literalLeft;

  SnappyStream(InputStream compressed) throws IOException {
    this.compressed = compressed;
    for (int shift = 0, next = 0x80; next >= 0x80 && shift < 35; shift += 7) {
      next = nextByte();
      undecoded |= (long) (next & 0x7F) << shift;
    }
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (served == produced) {
      if (undecoded <= 0) {
        return -1;
      }
      decodeStep();
    }
    int count = Math.min(length, produced - served);
    System.arraycopy(output, served, target, offset, count);
    served += count;
    return count;
  }

  private void decodeStep() throws IOException {
    if (produced > 2 * HISTORY) {
      System.arraycopy(output, produced - HISTORY, output, 0, HISTORY);
      produced = HISTORY;
      served = HISTORY;
      forgotHistory = true;
    }
    int end = produced + (int) Math.min(STEP, undecoded);
    while (produced < end) {
      if (literalLeft > 0) {
        copyLiteral(end);
      } else {
        decodeTag(nextByte());
      }
    }
    undecoded -= produced - served;
  }

  private void decodeTag(int tag) throws IOException {
    int upper = tag >>> 2;
    switch (tag & 3) {
      case 0 -> literalLeft = 1 + (upper < 60 ? upper : number(upper - 59));
      case 1 -> repeat(((upper >>> 3) << 8) | nextByte(), 4 + (upper & 7));
      case 2 -> repeat(number(2), upper + 1);
      default -> repeat(number(4), upper + 1);
    }
  }

  private void copyLiteral(int end) throws IOException {
    fillIfEmpty();
    int count = (int) Math.min(literalLeft, Math.min(end - produced, inputLimit - inputPosition));
    System.arraycopy(input, inputPosition, output, produced, count);
    inputPosition += count;
    produced += count;
    literalLeft -= count;
  }

  private void repeat(long distance, int length) throws IOException {
    if (distance == 0 || distance > produced) {
      throw forgotHistory && distance > 0
          ? new Codec.CannotStream()
          : new IOException("a copy starts outside the data");
    }
    int from = produced - (int) distance;
    if (distance >= length) {
      System.arraycopy(output, from, output, produced, length);
    } else {
      for (int i = 0; i < length; i++) {
        output[produced + i] = output[from + i];
      }
    }
    produced += length;
  }

  private long number(int width) throws IOException {
    long value = 0;
    for (int i = 0; i < width; i++) {
      value |= (long) nextByte() << (8 * i);
    }
    return value;
  }

  private int nextByte() throws IOException {
    fillIfEmpty();
    return input[inputPosition++] & 0xFF;
  }

  private void fillIfEmpty() throws IOException {
    if (inputPosition == inputLimit) {
      inputPosition = 0;
      inputLimit = compressed.readNBytes(input, 0, input.length);
      if (inputLimit == 0) {
        throw new EOFException("it ends too early");
      }
    }
  }
}
