package dev.parquetjdbc.parquet.metadata;

import dev.parquetjdbc.parquet.io.ByteReader;
import dev.parquetjdbc.parquet.io.Damage;
import java.util.Arrays;

/**
 * A footer's bytes, cut around the two fields that change when row groups are added. Everything
 * else, fields that we do not know included, can so be kept as it is.
 *
 * @param head up to the value of the row count
 * @param middle from after the row count up to the list of row groups
 * @param rowGroups the elements of that list
 * @param tail from after the list
 */
public record FooterParts(byte[] head, byte[] middle, byte[] rowGroups, byte[] tail) {
  private static final int ROW_COUNT = 3;
  private static final int ROW_GROUPS = 4;

  public static FooterParts of(byte[] footer) {
    ThriftReader in = new ThriftReader(new ByteReader(footer, 0, footer.length));
    int countStart = -1;
    int countEnd = -1;
    for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
      int start = in.position();
      if (id == ROW_GROUPS && countStart >= 0) {
        int[] groups = in.structOffsets();
        int end = in.position();
        return new FooterParts(
            Arrays.copyOf(footer, countStart),
            Arrays.copyOfRange(footer, countEnd, start),
            Arrays.copyOfRange(footer, groups.length == 0 ? end : groups[0], end),
            Arrays.copyOfRange(footer, end, footer.length));
      }
      in.skip();
      if (id == ROW_COUNT) {
        countStart = start;
        countEnd = in.position();
      }
    }
    throw Damage.of("its footer lacks a row count followed by row groups");
  }
}
