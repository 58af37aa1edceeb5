package dev.parquetjdbc.engine.sort;

import dev.parquetjdbc.engine.pipeline.Execution;
import dev.parquetjdbc.engine.spill.BatchStore;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchBuilder;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.memory.Reservation;
import java.util.Arrays;
import java.util.List;

/** Sorted rows, stored in small blocks, with the keys of each block's first row at hand. */
final class Run implements AutoCloseable {
  private final BatchStore blocks;
  private final int[] keyColumns;
  private final BatchBuilder fences;
  private final Reservation fenceMemory;
  private long largestBlockCost = 1;

  Run(List<DataType> types, List<SortColumn> keys, Execution execution) {
    blocks = new BatchStore(execution, SortOperator.PURPOSE);
    keyColumns = keys.stream().mapToInt(SortColumn::column).toArray();
    fences = new BatchBuilder(Arrays.stream(keyColumns).mapToObj(types::get).toList());
    fenceMemory = execution.memory().reservation(SortOperator.PURPOSE);
  }

  /** Appends each batch as a block. */
  void addAll(BatchStream sorted) {
    for (Batch block = sorted.next(); block != null; block = sorted.next()) {
      fences.append(block.project(keyColumns), new int[] {0}, 0, 1);
      largestBlockCost = Math.max(largestBlockCost, SortCost.of(block));
      blocks.add(block.copy());
    }
    // A sort in a small budget has many runs, each with less than the least that can be reserved.
    if (fences.retainedBytes() > Batch.DEFAULT_ROWS) {
      fenceMemory.resize(fences.retainedBytes());
    }
  }

  Batch block(int index) {
    return blocks.get(index);
  }

  /** The key columns of a block. */
  Batch keysOf(Batch block) {
    return block.project(keyColumns);
  }

  /** A row for each block, with a column for each key. */
  Batch fences() {
    return fences.build();
  }

  long largestBlockCost() {
    return largestBlockCost;
  }

  @Override
  public void close() {
    blocks.close();
    fenceMemory.close();
  }
}
