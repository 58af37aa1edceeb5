package dev.parquetjdbc.parquet.io;

import java.io.IOException;
import java.io.InputStream;

/** A stream that need only say how to read many bytes. */
public abstract class BulkInputStream extends InputStream {
  @Override
  public abstract int read(byte[] target, int offset, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 1 ? -1 : one[0] & 0xFF;
  }
}
