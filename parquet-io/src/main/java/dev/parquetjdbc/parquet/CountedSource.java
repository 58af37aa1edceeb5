package dev.parquetjdbc.parquet;

import dev.parquetjdbc.parquet.io.ByteSource;
import dev.parquetjdbc.vectors.scan.ScanCounters;

/** Reports the bytes read through it. The source stays its owner's to close. */
record CountedSource(ByteSource source, ScanCounters counters) implements ByteSource {
  @Override
  public String name() {
    return source.name();
  }

  @Override
  public long length() {
    return source.length();
  }

  @Override
  public void read(long position, byte[] target, int offset, int length) {
    source.read(position, target, offset, length);
    counters.add(ScanCounters.Counter.BYTES_READ, length);
  }

  @Override
  public void close() {}
}
