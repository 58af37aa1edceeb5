package dev.parquetjdbc.parquet.io;

/**
 * A source for which each read costs a round trip. The reader asks it for merged ranges, several at
 * once and before they are needed.
 */
public interface RemoteSource extends ByteSource {
  /** Bytes on their way. For one thread at a time. */
  interface Fetch {
    /** Returns once the bytes are in their target. */
    void await();

    /** Stops the transfer. Once this returns, nothing more is written to the target. */
    void abandon();
  }

  /** Starts to read exactly {@code length} bytes, and returns at once. */
  Fetch fetch(long position, byte[] target, int offset, int length);

  @Override
  default void read(long position, byte[] target, int offset, int length) {
    fetch(position, target, offset, length).await();
  }
}
