package dev.parquetjdbc.vectors;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Short runs of bytes, handled a word at a time. The JDK's routines are built for long ones. */
public final class ByteStrings {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private ByteStrings() {}

  /** Eight bytes, the first of them lowest. */
  public static long longAt(byte[] data, int offset) {
    return (long) LONGS.get(data, offset);
  }

  public static int intAt(byte[] data, int offset) {
    return (int) INTS.get(data, offset);
  }

  public static void putLong(byte[] data, int offset, long value) {
    LONGS.set(data, offset, value);
  }

  /** Quickest when the runs are equal, as it looks at all of them before deciding. */
  public static boolean equal(
      byte[] left, int leftStart, byte[] right, int rightStart, int length) {
    long difference = 0;
    if (length < Long.BYTES) {
      for (int i = 0; i < length; i++) {
        difference |= left[leftStart + i] ^ right[rightStart + i];
      }
      return difference == 0;
    }
    int last = length - Long.BYTES;
    for (int i = 0; i < last; i += Long.BYTES) {
      difference |= longAt(left, leftStart + i) ^ longAt(right, rightStart + i);
    }
    return (difference | (longAt(left, leftStart + last) ^ longAt(right, rightStart + last))) == 0;
  }
}
