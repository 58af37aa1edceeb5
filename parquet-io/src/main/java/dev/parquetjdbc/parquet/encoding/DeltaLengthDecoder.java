package dev.parquetjdbc.parquet.encoding;

import dev.parquetjdbc.parquet.io.ByteReader;
import dev.parquetjdbc.vectors.BytesVector;
import dev.parquetjdbc.vectors.Scratch;

/** Byte arrays end to end, after all their lengths. Vectors point into the page. */
final class DeltaLengthDecoder implements ValueDecoder {
  private static final int SKIP_STEP = 512;

  private final DeltaDecoder lengthDecoder;
  private final ByteReader bytes;

  DeltaLengthDecoder(ByteReader in) {
    lengthDecoder = DeltaDecoder.leading(in);
    bytes = in;
  }

  @Override
  public BytesVector read(int count, Scratch scratch) {
    long[] decoded = lengthDecoder.read(count, scratch).values();
    int[] starts = scratch.ints(count);
    int[] lengths = scratch.ints(count);
    for (int i = 0; i < count; i++) {
      starts[i] = bytes.take(decoded[i]);
      lengths[i] = (int) decoded[i];
    }
    return new BytesVector(bytes.data(), starts, lengths, null, count);
  }

  @Override
  public void skip(int count) {
    Scratch discarded = new Scratch();
    for (int left = count; left > 0; left -= SKIP_STEP) {
      discarded.reset();
      read(Math.min(left, SKIP_STEP), discarded);
    }
  }
}
