package dev.parquetjdbc.parquet.metadata;

import dev.parquetjdbc.parquet.io.ByteReader;

/**
 * What comes before a bloom filter's bits.
 *
 * @param supported whether it is an uncompressed split-block filter of XXH64 hashes
 */
public record BloomFilterHeader(int byteCount, boolean supported) {
  /** Reads a header, leaving {@code bytes} at the first block. */
  public static BloomFilterHeader read(ByteReader bytes) {
    ThriftReader in = new ThriftReader(bytes);
    int byteCount = 0;
    boolean supported = true;
    for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
      switch (id) {
        case 1 -> byteCount = in.i32();
        case 2, 3, 4 -> supported &= in.unionMember() == 1;
        default -> in.skip();
      }
    }
    return new BloomFilterHeader(byteCount, supported);
  }
}
