package dev.parquetjdbc.engine.sort;

import dev.parquetjdbc.engine.pipeline.Execution;
import dev.parquetjdbc.engine.spill.BatchStore;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchBuilder;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.memory.MemoryBudget;
import dev.parquetjdbc.vectors.memory.Reservation;
import java.util.Arrays;
import java.util.List;

/** Sorted rows, stored in small blocks, with the keys of each block's first row: its fence. */
final class Run implements AutoCloseable {
  /** The blocks, and then one batch of their fences. */
  private final BatchStore store;

  private final int[] keyColumns;
  private final List<DataType> keyTypes;
  private final MemoryBudget budget;
  private long largestBlockCost = 1;

  Run(List<DataType> types, List<SortColumn> keys, Execution execution) {
    store = new BatchStore(execution, SortOperator.PURPOSE);
    keyColumns = keys.stream().mapToInt(SortColumn::column).toArray();
    keyTypes = Arrays.stream(keyColumns).mapToObj(types::get).toList();
    budget = execution.memory();
  }

  /** Takes all the run's rows, each batch as a block. */
  void fill(BatchStream sorted) {
    BatchBuilder fences = new BatchBuilder(keyTypes);
    try (Reservation memory = budget.reservation(SortOperator.PURPOSE)) {
      for (Batch block = sorted.next(); block != null; block = sorted.next()) {
        fences.append(keysOf(block), new int[] {0}, 0, 1);
        memory.resize(fences.retainedBytes());
        largestBlockCost = Math.max(largestBlockCost, SortCost.of(block));
        store.add(block.copy());
      }
    }
    store.add(fences.build());
  }

  int blockCount() {
    return store.batchCount() - 1;
  }

  Batch block(int index) {
    return store.get(index);
  }

  /** The key columns of a block. */
  Batch keysOf(Batch block) {
    return block.project(keyColumns);
  }

  Batch fences() {
    return store.get(blockCount());
  }

  long largestBlockCost() {
    return largestBlockCost;
  }

  @Override
  public void close() {
    store.close();
  }
}
