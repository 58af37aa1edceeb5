package dev.parquetjdbc.lake.delta;

import dev.parquetjdbc.parquet.io.BulkInputStream;
import dev.parquetjdbc.parquet.io.ByteSource;

/** A file from its start, fetched in pieces that are worth a request to a store. */
final class SourceStream extends BulkInputStream {
  private static final int PIECE_BYTES = 1 << 20;

  private final ByteSource source;
  private final byte[] piece;
  private long position;

  SourceStream(ByteSource source) {
    this.source = source;
    piece = new byte[(int) Math.min(PIECE_BYTES, source.length())];
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    long left = source.length() - position;
    if (left == 0 || length == 0) {
      return length == 0 ? 0 : -1;
    }
    int at = (int) (position % PIECE_BYTES);
    int inPiece = (int) Math.min(PIECE_BYTES - at, left);
    if (at == 0) {
      source.read(position, piece, 0, inPiece);
    }
    int count = Math.min(length, inPiece);
    System.arraycopy(piece, at, target, offset, count);
    position += count;
    return count;
  }
}
