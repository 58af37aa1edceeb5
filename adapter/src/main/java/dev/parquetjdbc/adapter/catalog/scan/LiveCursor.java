package dev.parquetjdbc.adapter.catalog.scan;

import dev.parquetjdbc.vectors.Rows;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.memory.Reservation;
import dev.parquetjdbc.vectors.scan.ColumnCursor;
import org.jspecify.annotations.Nullable;

/** The rows of another cursor that are not deleted, numbered as if the others were not there. */
final class LiveCursor implements ColumnCursor {
  private final ColumnCursor stored;
  private final RowBits deleted;
  private final Reservation memory;
  private final Scratch scratch = new Scratch();

  /** The window, in stored rows. */
  private long start;

  private int size;
  private long deletedBefore;
  private int deletedInWindow;

  /** The offsets of the window's live rows, once some column has needed them. */
  private int @Nullable [] offsets;

  /** Takes over the cursor and the reservation. */
  LiveCursor(ColumnCursor stored, RowBits deleted, Reservation memory) {
    this.stored = stored;
    this.deleted = deleted;
    this.memory = memory;
  }

  @Override
  public int advance(int maxRows) {
    scratch.reset();
    offsets = null;
    do {
      long end = start + size;
      size = stored.advance(maxRows);
      start = stored.position();
      deletedBefore += deletedInWindow + deleted.count(end, start);
      deletedInWindow = (int) deleted.count(start, start + size);
    } while (size > 0 && deletedInWindow == size);
    return size - deletedInWindow;
  }

  @Override
  public long position() {
    return start - deletedBefore;
  }

  @Override
  public Vector read(int column, int @Nullable [] rows, int count) {
    if (deletedInWindow == 0) {
      return stored.read(column, rows, count);
    }
    if (offsets == null) {
      offsets = deleted.clearOffsets(start, size, scratch);
    }
    return stored.read(
        column, rows == null ? offsets : Rows.gather(offsets, rows, count, scratch), count);
  }

  @Override
  public void close() {
    try (memory) {
      stored.close();
    }
  }
}
