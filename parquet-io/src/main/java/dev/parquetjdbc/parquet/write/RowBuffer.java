package dev.parquetjdbc.parquet.write;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchBuilder;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.DictionaryVector;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.ListVector;
import dev.parquetjdbc.vectors.StructVector;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.memory.MemoryBudget;
import dev.parquetjdbc.vectors.memory.Reservation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of the row group that is being filled. */
final class RowBuffer {
  /** Batches of fewer rows are joined, since each batch has a cost of its own in every column. */
  private static final int FEW_ROWS = 256;

  private final List<DataType> types;
  private final List<Batch> batches = new ArrayList<>();
  private final Set<FlatVector> dictionaries = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Reservation memory;
  private @Nullable BatchBuilder joined;
  private long bytes;
  private int rowCount;

  RowBuffer(List<DataType> types, MemoryBudget budget) {
    this.types = types;
    memory = budget.reservation("a row group that is being written");
  }

  int rowCount() {
    return rowCount;
  }

  long bytes() {
    return memory.bytes();
  }

  /** Keeps the rows; {@code borrowed} says that the batch will not last, and must be copied. */
  void add(Batch batch, boolean borrowed) {
    rowCount += batch.rowCount();
    if (batch.rowCount() >= FEW_ROWS) {
      keepJoined();
      keep(borrowed ? batch.copy() : batch);
    } else {
      joined = joined == null ? new BatchBuilder(types) : joined;
      joined.appendAll(batch);
      if (joined.rowCount() >= Batch.DEFAULT_ROWS) {
        keepJoined();
      }
    }
    memory.resize(bytes + (joined == null ? 0 : joined.retainedBytes()));
  }

  private void keepJoined() {
    if (joined != null) {
      keep(joined.build());
      joined = null;
    }
  }

  private void keep(Batch batch) {
    batches.add(batch);
    bytes += batch.retainedBytes();
    for (Vector column : batch.columns()) {
      countDictionaries(column);
    }
  }

  private void countDictionaries(Vector vector) {
    if (vector instanceof DictionaryVector && dictionaries.add(vector.base())) {
      bytes += vector.base().retainedBytes();
    }
    if (vector.base() instanceof ListVector lists) {
      countDictionaries(lists.elements());
    } else if (vector.base() instanceof StructVector structs) {
      structs.fields().forEach(this::countDictionaries);
    }
  }

  /** All the rows. No more may be added. */
  List<Batch> seal() {
    keepJoined();
    return batches;
  }

  void release() {
    memory.close();
  }
}
