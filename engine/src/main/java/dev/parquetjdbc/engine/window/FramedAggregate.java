package dev.parquetjdbc.engine.window;

import dev.parquetjdbc.engine.aggregate.Accumulator;
import dev.parquetjdbc.engine.aggregate.BoundAggregate;
import dev.parquetjdbc.engine.aggregate.holistic.ListAccumulator;
import dev.parquetjdbc.engine.aggregate.holistic.ShelvingAccumulator;
import dev.parquetjdbc.engine.window.rows.Ranges;
import dev.parquetjdbc.engine.window.rows.RowSource;
import dev.parquetjdbc.engine.window.rows.SortedRun;
import dev.parquetjdbc.engine.window.rows.Subset;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.memory.Reservation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over frames, and the choice of how to compute it.
 *
 * @param sum what it is, if prefix sums can give it
 * @param required the columns in which a null makes a row not count
 * @param distinct the columns whose repeats do not count
 */
record FramedAggregate(
    BoundAggregate function,
    PrefixSums.@Nullable Kind sum,
    Frame frame,
    int[] inputs,
    int[] required,
    int[] distinct,
    List<DataType> distinctTypes)
    implements Evaluator.Bound {

  @Override
  public boolean hasLargeValues() {
    return !frame.isWholePartition() && function.accumulators().get() instanceof ListAccumulator;
  }

  @Override
  public Evaluator.Prepared prepare(SortedRun run) {
    Subset subset = Subsets.withoutNulls(run, required);
    if (distinct.length == 0) {
      return overAll(subset);
    }
    return frame.onlyGrows()
        ? overAll(Subsets.firstOccurrences(subset, distinct, distinctTypes))
        : memory -> new Sweep(this, true, subset, memory);
  }

  /** An accumulator that stops when the run's statement is cancelled. */
  Accumulator newAccumulator(SortedRun run) {
    Accumulator accumulator = function.accumulators().get();
    accumulator.runIn(run.execution());
    return accumulator;
  }

  private Evaluator.Prepared overAll(Subset subset) {
    if (frame.isWholePartition()) {
      return new PartitionTotals(this, subset);
    }
    Accumulator accumulator = function.accumulators().get();
    if (accumulator instanceof ShelvingAccumulator) {
      return memory -> new Sweep(this, false, subset, memory);
    }
    if (accumulator instanceof ListAccumulator) {
      return memory -> rowByRow(subset, memory);
    }
    SegmentTree tree = new SegmentTree(this, subset);
    return memory -> {
      FrameFinder frames = new FrameFinder(frame, subset);
      RowSource rows = subset.newReader();
      SegmentTree.Reader general = tree.new Reader(memory);
      return block -> {
        List<Ranges> pieces = frames.find(block);
        Vector quick = sum == null ? null : PrefixSums.tryOver(sum, rows, inputs, pieces, block);
        return quick != null ? quick : general.aggregate(pieces, block);
      };
    };
  }

  /** For a function whose value is about as large as its frame, so that nothing is faster. */
  private Evaluator rowByRow(Subset subset, Reservation memory) {
    FrameFinder frames = new FrameFinder(frame, subset);
    Feeder feeder = Feeder.ofInputs(this, subset, memory);
    return block -> {
      feeder.begin(block.count);
      frames.find(block).forEach(feeder::feed);
      return feeder.accumulator().result(0, block.count, block.scratch);
    };
  }
}
