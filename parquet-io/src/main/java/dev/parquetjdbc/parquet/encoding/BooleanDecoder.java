package dev.parquetjdbc.parquet.encoding;

import dev.parquetjdbc.parquet.io.ByteReader;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Vector;

/** Booleans, one to a bit or in runs. */
record BooleanDecoder(HybridDecoder bits) implements ValueDecoder {
  static BooleanDecoder plain(ByteReader in) {
    return new BooleanDecoder(HybridDecoder.onePackedRun(in, 1));
  }

  static BooleanDecoder runs(ByteReader in) {
    in.take(Integer.BYTES); // The length, which the page gives too.
    return new BooleanDecoder(new HybridDecoder(in, 1));
  }

  @Override
  public Vector read(int count, Scratch scratch) {
    int[] narrow = scratch.ints(count);
    bits.read(narrow, 0, count);
    long[] values = scratch.longs(count);
    for (int i = 0; i < count; i++) {
      values[i] = narrow[i];
    }
    return new LongVector(values, null, count, 0, 1);
  }

  @Override
  public void skip(int count) {
    bits.skip(count);
  }
}
