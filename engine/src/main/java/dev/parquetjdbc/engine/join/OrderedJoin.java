package dev.parquetjdbc.engine.join;

import dev.parquetjdbc.engine.pipeline.Execution;
import dev.parquetjdbc.engine.pipeline.NumberedPipeline;
import dev.parquetjdbc.engine.pipeline.Pipeline;
import dev.parquetjdbc.engine.sort.OrdinalMerge;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link PartitionedJoin} that returns its rows in the order of a join that fits in memory. Both
 * sides are numbered, and the partitions' results are stored and merged by those numbers.
 *
 * <p>A result can be vastly larger than its inputs, and yet be wanted only up to a LIMIT. So it is
 * made in waves, each for as many probe rows as give a few times the inputs' rows. Most joins are
 * one wave.
 */
final class OrderedJoin {
  /** Build rows that come out alone follow everything that the probe rows give. */
  private static final long FIRST_BUILD_ORDINAL = NumberedPipeline.LIMIT;

  private static final int FIRST_FAN_OUT = 4;
  private static final int LAST_FAN_OUT = 16;

  /** The first wave ends after so many rows of a pass if its probe rows each give this many. */
  private static final int FEW_ROWS = 1 << 14;

  private static final int STEEP_FAN_OUT = 256;

  private final JoinLayout layout;
  private final List<DataType> types;
  private final PartitionedJoin partitions;
  private final Execution execution;

  private OrderedJoin(
      JoinLayout plain, Pipeline build, Supplier<Pipeline> probe, Execution execution) {
    this.layout = plain.withOrdinals();
    this.types = plain.outputTypes();
    this.execution = execution;
    this.partitions =
        new PartitionedJoin(
            layout,
            new NumberedPipeline(build),
            () -> new NumberedPipeline(probe.get()),
            execution);
  }

  static Pipeline open(
      JoinLayout layout, Pipeline build, Supplier<Pipeline> probe, Execution execution) {
    return new OrderedJoin(layout, build, probe, execution).rows();
  }

  private Pipeline rows() {
    Wave first = new Wave(0, FIRST_FAN_OUT);
    Pipeline rows = first.run(layout);
    if (!first.wasCut()) {
      partitions.close();
      return rows;
    }
    return Pipeline.concat(List.of(rows, Pipeline.of(1, morsel -> after(first))))
        .closing(partitions::close);
  }

  private BatchStream after(Wave first) {
    Iterable<Supplier<BatchStream>> waves =
        () ->
            new Iterator<>() {
              private Wave latest = first;

              @Override
              public boolean hasNext() {
                return latest.wasCut();
              }

              @Override
              public Supplier<BatchStream> next() {
                Wave wave = new Wave(latest.end.get(), Math.min(LAST_FAN_OUT, 2 * latest.fanOut));
                latest = wave;
                return () -> stream(wave.run(layout));
              }
            };
    return BatchStream.concat(List.of(() -> BatchStream.concat(waves), this::buildSingles));
  }

  /** Only a wave of all the probe rows can tell which build rows have a match. */
  private BatchStream buildSingles() {
    return layout.build().singles() == JoinLayout.Singles.NONE
        ? () -> null
        : stream(new Wave(0, FIRST_FAN_OUT).run(layout.onlyBuildSingles()));
  }

  private BatchStream stream(Pipeline rows) {
    return execution.scheduler().stream(rows, execution.memory());
  }

  /** The result for the probe rows from one ordinal to wherever a pass has had enough. */
  private final class Wave implements PartitionedJoin.Bounds {
    private final long first;
    private final int fanOut;
    private final AtomicLong end;

    Wave(long first, int fanOut) {
      this.first = first;
      this.fanOut = fanOut;
      this.end = new AtomicLong(first == 0 ? Long.MAX_VALUE : FIRST_BUILD_ORDINAL);
    }

    boolean wasCut() {
      return end.get() < FIRST_BUILD_ORDINAL;
    }

    Pipeline run(JoinLayout wanted) {
      return OrdinalMerge.of(partitions.join(wanted, this), types, execution)
          .through(
              rows ->
                  rows.map(
                      batch -> {
                        Batch kept = between(batch, first, end.get());
                        return kept == null ? null : OrdinalMerge.withoutOrdinals(kept);
                      }));
    }

    @Override
    public BatchStream probeRows(BatchStream all) {
      return untilEnd(all).map(batch -> between(batch, first, Long.MAX_VALUE));
    }

    @Override
    public BatchStream results(BatchStream pass, long inputRows) {
      Quota quota = new Quota(fanOut * inputRows, first == 0);
      return untilEnd(
          pass.map(
              pairs -> {
                Batch batch = withOneOrdinal(pairs);
                long[] ordinals = OrdinalMerge.ordinals(batch);
                long last = ordinals[batch.rowCount() - 1];
                if (last < FIRST_BUILD_ORDINAL && quota.isUsedUpBy(ordinals, batch.rowCount())) {
                  end.accumulateAndGet(last + 1, Math::min);
                }
                return batch;
              }));
    }

    private BatchStream untilEnd(BatchStream ascending) {
      BatchStream rows =
          () -> {
            Batch batch = ascending.next();
            return batch == null || OrdinalMerge.ordinals(batch)[0] >= end.get() ? null : batch;
          };
      return rows.closing(ascending::close);
    }
  }

  /** Tells when a pass has given enough rows for one wave. */
  private static final class Quota {
    private final long maxRows;
    private final boolean isFirstWave;
    private long rows;
    private long probeRows;
    private long latest = -1;

    Quota(long maxRows, boolean isFirstWave) {
      this.maxRows = maxRows;
      this.isFirstWave = isFirstWave;
    }

    boolean isUsedUpBy(long[] ordinals, int count) {
      rows += count;
      for (int row = 0; row < count; latest = ordinals[row++]) {
        probeRows += ordinals[row] == latest ? 0 : 1;
      }
      return rows > maxRows || (isFirstWave && rows > FEW_ROWS && rows > STEEP_FAN_OUT * probeRows);
    }
  }

  /** A batch has either the probe rows' ordinals or, for build rows alone, only theirs. */
  private Batch withOneOrdinal(Batch batch) {
    Batch ofProbe = OrdinalMerge.withoutOrdinals(batch);
    if (!ofProbe.column(types.size()).isNull(0)) {
      return ofProbe;
    }
    long[] ordinals = Arrays.copyOf(OrdinalMerge.ordinals(batch), batch.rowCount());
    Arrays.setAll(ordinals, row -> FIRST_BUILD_ORDINAL + ordinals[row]);
    return OrdinalMerge.withoutOrdinals(ofProbe)
        .with(new LongVector(ordinals, null, ordinals.length));
  }

  /** The rows with ordinals {@code from..to}, or null if there are none. */
  private static @Nullable Batch between(Batch ascending, long from, long to) {
    long[] ordinals = OrdinalMerge.ordinals(ascending);
    int start = 0;
    int stop = ascending.rowCount();
    while (start < stop && ordinals[start] < from) {
      start++;
    }
    while (start < stop && ordinals[stop - 1] >= to) {
      stop--;
    }
    return start == stop ? null : ascending.slice(start, stop - start, Scratch.HEAP);
  }
}
