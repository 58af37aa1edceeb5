package dev.parquetjdbc.parquet.variant;

import dev.parquetjdbc.parquet.io.ByteReader;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.Interval;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.UUID;

/** Renders a variant's primitive values as the SQL types that they would be shredded to. */
final class VariantPrimitives {
  private VariantPrimitives() {}

  /** The numbers are the type ids of the variant encoding. */
  static void write(int typeId, ByteReader in, JsonOutput out) {
    switch (typeId) {
      case 0 -> out.append("null");
      case 1 -> out.append("true");
      case 2 -> out.append("false");
      case 3, 4, 5, 6 -> out.append(Long.toString(signed(in, 1 << (typeId - 3))));
      case 7 -> out.append(DataType.DOUBLE, Double.longBitsToDouble(in.unsigned(8)));
      case 8, 9, 10 -> out.append(decimal(in, 4 << (typeId - 8)).toPlainString());
      case 11 -> exact(DataType.DATE, signed(in, 4), out);
      case 12 -> exact(DataType.timestampTz(6), in.unsigned(8), out);
      case 13 -> exact(DataType.timestamp(6), in.unsigned(8), out);
      case 14 -> out.append(DataType.REAL, Float.intBitsToFloat((int) in.unsigned(4)));
      case 15 -> out.append(DataType.VARBINARY, bytes(in, in.unsigned(4)));
      case 16 -> out.append(DataType.VARCHAR, VariantDecoder.string(in, in.unsigned(4)));
      case 17 ->
          exact(DataType.TIME, 1000 * Math.floorMod(in.unsigned(8), Interval.MICROS_PER_DAY), out);
      case 18 -> exact(DataType.timestampTz(9), in.unsigned(8), out);
      case 19 -> exact(DataType.timestamp(9), in.unsigned(8), out);
      case 20 ->
          out.append(
              DataType.UUID,
              new UUID(Long.reverseBytes(in.unsigned(8)), Long.reverseBytes(in.unsigned(8))));
      default -> throw Fault.UNSUPPORTED.error("a variant has the unknown type %d", typeId);
    }
  }

  private static long signed(ByteReader in, int width) {
    int unused = Long.SIZE - 8 * width;
    return (in.unsigned(width) << unused) >> unused;
  }

  private static BigDecimal decimal(ByteReader in, int width) {
    int scale = in.unsignedByte();
    byte[] bigEndian = new byte[width];
    for (int i = width - 1; i >= 0; i--) {
      bigEndian[i] = (byte) in.unsignedByte();
    }
    return new BigDecimal(new BigInteger(bigEndian), scale);
  }

  private static byte[] bytes(ByteReader in, long length) {
    int start = in.take(length);
    return Arrays.copyOfRange(in.data(), start, in.position());
  }

  private static void exact(DataType type, long value, JsonOutput out) {
    out.append(type, Values.get(type, new LongVector(new long[] {value}, null, 1), 0));
  }
}
