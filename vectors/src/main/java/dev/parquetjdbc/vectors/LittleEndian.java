package dev.parquetjdbc.vectors;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers at any offset of a byte array, lowest byte first. */
public final class LittleEndian {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private LittleEndian() {}

  public static int intAt(byte[] data, int offset) {
    return (int) INTS.get(data, offset);
  }

  public static long longAt(byte[] data, int offset) {
    return (long) LONGS.get(data, offset);
  }

  public static void putLong(byte[] data, int offset, long value) {
    LONGS.set(data, offset, value);
  }

  /** An unsigned number of 0 to 8 bytes. */
  public static long unsignedAt(byte[] data, int offset, int width) {
    return width > 0 && offset <= data.length - Long.BYTES
        ? longAt(data, offset) & (-1L >>> -(Byte.SIZE * width))
        : unsignedNearEnd(data, offset, width);
  }

  private static long unsignedNearEnd(byte[] data, int offset, int width) {
    long value = 0;
    for (int i = 0; i < width; i++) {
      value |= (data[offset + i] & 0xFFL) << (8 * i);
    }
    return value;
  }
}
