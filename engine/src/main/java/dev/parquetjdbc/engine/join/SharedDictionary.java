package dev.parquetjdbc.engine.join;

import dev.parquetjdbc.engine.hash.KeyTable;
import dev.parquetjdbc.engine.hash.RowHasher;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.ConstantVector;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.DictionaryVector;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.Vector;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins pieces of a string column under one dictionary without repeats, if that makes it smaller.
 */
final class SharedDictionary {
  private SharedDictionary() {}

  /** The pieces end to end, and then a null if asked; or null if they do not repeat enough. */
  static @Nullable DictionaryVector concatenate(
      DataType type, List<Vector> pieces, int rowCount, boolean endWithNull) {
    IdentityHashMap<FlatVector, int[]> newIds = new IdentityHashMap<>();
    long entryCount = 0;
    for (Vector piece : pieces) {
      if (piece instanceof FlatVector) {
        return null;
      }
      entryCount += newIds.put(piece.base(), new int[0]) == null ? piece.base().size() : 0;
    }
    if (type.form() != DataType.Form.BYTES || 2 * entryCount > rowCount) {
      return null;
    }
    KeyTable entries = new KeyTable(List.of(type));
    RowHasher hasher = new RowHasher();
    newIds.clear();
    int[] ids = new int[rowCount + (endWithNull ? 1 : 0)];
    int next = 0;
    for (Vector piece : pieces) {
      int[] translation =
          newIds.computeIfAbsent(piece.base(), dictionary -> add(dictionary, entries, hasher));
      for (int row = 0; row < piece.size(); row++) {
        ids[next++] = translation[piece.baseRow(row)];
      }
    }
    if (endWithNull) {
      ids[next] = add(ConstantVector.of(type, null, 1).base(), entries, hasher)[0];
    }
    return new DictionaryVector(entries.keys().column(0).base(), ids, ids.length);
  }

  private static int[] add(FlatVector dictionary, KeyTable entries, RowHasher hasher) {
    Batch batch = new Batch(new Vector[] {dictionary}, dictionary.size());
    int[] ids = new int[dictionary.size()];
    entries.add(batch, hasher.hash(batch), ids);
    return ids;
  }
}
