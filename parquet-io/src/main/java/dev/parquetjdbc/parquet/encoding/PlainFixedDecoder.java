package dev.parquetjdbc.parquet.encoding;

import dev.parquetjdbc.parquet.metadata.SchemaElement;
import dev.parquetjdbc.parquet.page.PageInput;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Vector;

/** Plain values of a fixed width, which can be picked out without touching the others. */
record PlainFixedDecoder(SchemaElement column, PageInput page) implements ValueDecoder {
  @Override
  public Vector read(int count, Scratch scratch) {
    int start = take(count);
    return PlainValues.run(column, page.data(), start, count, scratch);
  }

  @Override
  public Vector select(int[] offsets, int count, Scratch scratch) {
    int start = take(offsets[count - 1] + 1);
    return PlainValues.picked(column, page.data(), start, offsets, count, scratch);
  }

  private int take(int count) {
    page.release();
    return page.take((long) count * column.width());
  }

  @Override
  public void skip(int count) {
    page.skip((long) count * column.width());
  }
}
