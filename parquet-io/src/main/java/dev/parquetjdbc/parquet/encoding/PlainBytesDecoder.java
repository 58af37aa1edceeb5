package dev.parquetjdbc.parquet.encoding;

import dev.parquetjdbc.parquet.page.PageInput;
import dev.parquetjdbc.vectors.BytesVector;
import dev.parquetjdbc.vectors.LittleEndian;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Vector;

/** Byte arrays, each after its length. Vectors point into the page. */
record PlainBytesDecoder(PageInput page) implements ValueDecoder {
  @Override
  public Vector read(int count, Scratch scratch) {
    page.release();
    int[] starts = scratch.ints(count);
    int[] lengths = scratch.ints(count);
    for (int done = 0; done < count; ) {
      requireValue();
      done = locate(page.data(), page.position(), page.limit(), starts, lengths, done, count);
      page.take(starts[done - 1] + lengths[done - 1] - page.position());
    }
    return new BytesVector(page.data(), starts, lengths, null, count);
  }

  /**
   * Finds values from index {@code from} for as long as they are whole; returns where it stopped.
   */
  private static int locate(
      byte[] data, int first, int limit, int[] starts, int[] lengths, int from, int count) {
    int position = first;
    for (int i = from; i < count; i++) {
      int length = LittleEndian.intAt(data, position);
      position += Integer.BYTES;
      if (length < 0 || length > limit - position) {
        return i;
      }
      starts[i] = position;
      lengths[i] = length;
      position += length;
    }
    return count;
  }

  @Override
  public void skip(int count) {
    for (int left = count; left > 0; ) {
      page.release();
      requireValue();
      left = skipWhole(left);
    }
  }

  /** Passes over values for as long as they are whole; returns how many are still to pass. */
  private int skipWhole(int count) {
    byte[] data = page.data();
    int limit = page.limit() - Integer.BYTES;
    int position = page.position();
    int left = count;
    for (; left > 0; left--) {
      int length = LittleEndian.intAt(data, position);
      if (length < 0 || length > limit - position) {
        break;
      }
      position += Integer.BYTES + length;
    }
    page.take(position - page.position());
    return left;
  }

  private void requireValue() {
    page.require(Integer.BYTES);
    page.require(
        Integer.BYTES + Integer.toUnsignedLong(LittleEndian.intAt(page.data(), page.position())));
  }
}
