package dev.parquetjdbc.engine.hash;

import dev.parquetjdbc.engine.pipeline.Pipeline;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BytesBuilder;
import dev.parquetjdbc.vectors.BytesVector;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.DictionaryVector;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.Rows;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One dictionary for a string column's many small ones, so that keys from different row groups stay
 * encoded in hash tables and partitions. It only grows, and so earlier ids keep their meaning. Any
 * thread may use it.
 */
public final class CommonDictionary {
  private static final int MAX_ENTRIES = 8192;
  private static final int MAX_BYTES = 256 * 1024;

  /** Translating a dictionary that is much larger than its batch would not pay. */
  private static final int ENTRIES_PER_ROW = 4;

  private final KeyTable numbers = new KeyTable(List.of(DataType.VARBINARY));
  private final RowHasher hasher = new RowHasher();
  private final BytesBuilder entries = new BytesBuilder();
  private FlatVector latest = entries.build();
  private boolean full;

  /**
   * How ids into one dictionary become ids into another; {@code newIds} is null if they are equal.
   */
  private record Translation(FlatVector from, FlatVector to, int @Nullable [] newIds) {}

  private CommonDictionary() {}

  /** The same rows, with a common dictionary for each of these columns that has small ones. */
  public static Pipeline share(Pipeline input, int[] columns, List<DataType> types) {
    Pipeline shared = input;
    for (int column : columns) {
      if (types.get(column).form() == DataType.Form.BYTES) {
        CommonDictionary common = new CommonDictionary();
        shared = shared.through(rows -> rows.map(common.new Recoder(column)::recode));
      }
    }
    return shared;
  }

  private synchronized Translation translate(BytesVector dictionary) {
    full =
        full
            || dictionary.size() > MAX_ENTRIES
            || dictionary.totalLength() > MAX_BYTES
            || numbers.size() > MAX_ENTRIES
            || entries.retainedBytes() > 4 * MAX_BYTES;
    if (full) {
      return new Translation(dictionary, dictionary, null);
    }
    Batch batch = new Batch(new Vector[] {dictionary}, dictionary.size());
    int[] newIds = new int[dictionary.size()];
    numbers.add(batch, hasher.hash(batch), newIds);
    if (numbers.size() > entries.size()) {
      appendNewEntries(dictionary);
    }
    boolean unchanged = Arrays.equals(newIds, Rows.range(0, newIds.length, Scratch.HEAP));
    return new Translation(dictionary, latest, unchanged ? null : newIds);
  }

  private void appendNewEntries(BytesVector source) {
    // Versions are known to extend each other by their arrays, so those should seldom be outgrown.
    if (entries.size() == 0) {
      entries.reserve(2 * source.size() + 64);
      entries.reserveBytes(2 * source.totalLength() + 1024);
    }
    int count = numbers.size() - entries.size();
    entries.append(
        numbers.keys().column(0), Rows.range(entries.size(), count, Scratch.HEAP), 0, count);
    latest = entries.build();
  }

  /** One reader's use of the dictionary. */
  private final class Recoder {
    private final int column;
    private final Scratch scratch = new Scratch();
    private @Nullable Translation translation;

    Recoder(int column) {
      this.column = column;
    }

    Batch recode(Batch batch) {
      if (!(batch.column(column) instanceof DictionaryVector encoded)) {
        return batch;
      }
      if (translation == null || translation.from != encoded.base()) {
        if (encoded.base().size() > ENTRIES_PER_ROW * encoded.size()) {
          return batch;
        }
        translation = translate((BytesVector) encoded.base());
      }
      scratch.reset();
      int[] ids =
          translation.newIds == null
              ? encoded.ids()
              : Rows.gather(translation.newIds, encoded.ids(), encoded.size(), scratch);
      Vector[] columns = batch.columns().clone();
      columns[column] = new DictionaryVector(translation.to, ids, encoded.size());
      return new Batch(columns, batch.rowCount());
    }
  }
}
