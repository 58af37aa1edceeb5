package dev.parquetjdbc.parquet.pruning;

import static dev.parquetjdbc.vectors.LittleEndian.longAt;
import static java.lang.Long.rotateLeft;

import dev.parquetjdbc.vectors.LittleEndian;

/** The XXH64 hash with seed 0, which bloom filters use. */
public final class XxHash64 {
  private static final long PRIME_1 = 0x9E3779B185EBCA87L;
  private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
  private static final long PRIME_3 = 0x165667B19E3779F9L;
  private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
  private static final long PRIME_5 = 0x27D4EB2F165667C5L;
  private static final int STRIPE = 32;

  private XxHash64() {}

  public static long of(byte[] data, int start, int length) {
    int end = start + length;
    int next = end - length % STRIPE;
    long hash = (length < STRIPE ? PRIME_5 : stripes(data, start, length / STRIPE)) + length;
    for (; next + Long.BYTES <= end; next += Long.BYTES) {
      hash = rotateLeft(hash ^ round(0, longAt(data, next)), 27) * PRIME_1 + PRIME_4;
    }
    for (; next + Integer.BYTES <= end; next += Integer.BYTES) {
      hash =
          rotateLeft(hash ^ (LittleEndian.unsignedAt(data, next, Integer.BYTES) * PRIME_1), 23)
                  * PRIME_2
              + PRIME_3;
    }
    for (; next < end; next++) {
      hash = rotateLeft(hash ^ ((data[next] & 0xFF) * PRIME_5), 11) * PRIME_1;
    }
    hash = (hash ^ (hash >>> 33)) * PRIME_2;
    hash = (hash ^ (hash >>> 29)) * PRIME_3;
    return hash ^ (hash >>> 32);
  }

  private static long stripes(byte[] data, int start, int count) {
    long[] lanes = {PRIME_1, PRIME_2, 0, -PRIME_1};
    lanes[0] += PRIME_2;
    for (int word = 0; word < count * lanes.length; word++) {
      lanes[word & 3] = round(lanes[word & 3], longAt(data, start + word * Long.BYTES));
    }
    long hash =
        rotateLeft(lanes[0], 1)
            + rotateLeft(lanes[1], 7)
            + rotateLeft(lanes[2], 12)
            + rotateLeft(lanes[3], 18);
    for (long lane : lanes) {
      hash = (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
    }
    return hash;
  }

  private static long round(long lane, long input) {
    return rotateLeft(lane + input * PRIME_2, 31) * PRIME_1;
  }
}
