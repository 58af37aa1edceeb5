package dev.parquetjdbc.engine.sort;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Merges runs by cutting them all at the same keys into slices that fit in memory, each of which is
 * then sorted alone, on any thread. The cuts are at the first rows of blocks, and equal keys are
 * told apart by their run and place in it, so no skew can make a slice large.
 */
final class RunMerge {
  /** A slice starts this many blocks for each run, and also reads the block that each run is in. */
  static final int BLOCKS_PER_RUN = 2;

  private final List<Run> runs;
  private final List<DataType> types;
  private final List<SortColumn> keys;
  private final Chunks chunks;
  private final Batch fences;
  private final RowOrder fenceOrder;
  private final List<Cut> cuts = new ArrayList<>();

  /**
   * The place just before the first row of a block.
   *
   * @param fence that row among the fences, or -1 for the end of all runs
   * @param blocksBefore for each run, how many of its blocks start before the cut
   */
  private record Cut(int fence, int run, int[] blocksBefore) {}

  /** Equal rows come out in the order of their runs. */
  RunMerge(List<Run> runs, List<DataType> types, List<SortColumn> keys, Cancellation cancellation) {
    this.runs = runs;
    this.types = types;
    this.keys = keys;
    chunks = new Chunks(null, cancellation);
    List<SortColumn> fenceKeys = SortColumn.renumbered(keys);
    fenceOrder = new RowOrder(fenceKeys);
    SortedRows sorted =
        SortedRows.of(
            runs.stream().map(Run::fences).toList(),
            keys.stream().map(key -> types.get(key.column())).toList(),
            fenceKeys,
            chunks);
    fences = sorted.rows();
    findCuts(sorted.order());
  }

  private void findCuts(int[] order) {
    int[] runOf =
        IntStream.range(0, runs.size())
            .flatMap(run -> IntStream.generate(() -> run).limit(runs.get(run).blockCount()))
            .toArray();
    int[] blocksBefore = new int[runs.size()];
    for (int i = 0; i < order.length; i++) {
      if (i % (BLOCKS_PER_RUN * runs.size()) == 0) {
        cuts.add(new Cut(order[i], runOf[order[i]], blocksBefore.clone()));
      }
      blocksBefore[runOf[order[i]]]++;
    }
    cuts.add(new Cut(-1, 0, blocksBefore));
  }

  long retainedBytes() {
    return fences.retainedBytes();
  }

  int sliceCount() {
    return cuts.size() - 1;
  }

  /** The slices {@code first..end}, in batches within both bounds. */
  BatchStream read(int first, int end, int maxRows, long maxCost) {
    return new BatchStream() {
      private int nextSlice = first;
      private BatchStream slice = () -> null;

      @Override
      public @Nullable Batch next() {
        Batch batch = slice.next();
        if (batch != null) {
          return batch;
        }
        slice = () -> null;
        if (nextSlice == end) {
          return null;
        }
        SortedRows rows = SortedRows.of(load(nextSlice++), types, keys, chunks);
        slice = rows.read(0, rows.order().length, maxRows, maxCost);
        return slice.next();
      }
    };
  }

  private List<Batch> load(int slice) {
    Cut low = cuts.get(slice);
    Cut high = cuts.get(slice + 1);
    List<Batch> parts = new ArrayList<>();
    for (int run = 0; run < runs.size(); run++) {
      int first = low.blocksBefore[run] - 1;
      int last = high.blocksBefore[run] - 1;
      for (int index = Math.max(first, 0); index <= last; index++) {
        chunks.cancellation().check();
        Batch block = runs.get(run).block(index);
        int from = index == first ? rowsBefore(low, run, block) : 0;
        int to = index == last ? rowsBefore(high, run, block) : block.rowCount();
        if (from < to) {
          parts.add(block.slice(from, to - from, Scratch.HEAP));
        }
      }
    }
    return parts;
  }

  private int rowsBefore(Cut cut, int run, Batch block) {
    if (cut.fence < 0) {
      return block.rowCount();
    }
    Batch blockKeys = runs.get(run).keysOf(block);
    return RowOrder.firstFailing(
        0,
        block.rowCount(),
        row -> {
          int order = fenceOrder.compare(blockKeys, row, fences, cut.fence);
          return order < 0 || (order == 0 && run <= cut.run);
        });
  }
}
