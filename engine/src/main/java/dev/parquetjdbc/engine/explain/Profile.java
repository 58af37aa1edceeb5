package dev.parquetjdbc.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.engine.pipeline.ForwardingPipeline;
import dev.parquetjdbc.engine.pipeline.Pipeline;
import dev.parquetjdbc.engine.plan.Plan;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.scan.ScanCounters;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows and time of each operator in one run. Time is summed over threads and excludes the
 * inputs'.
 */
public final class Profile {
  private final Map<Plan, Figures> figures = Collections.synchronizedMap(new IdentityHashMap<>());
  private final Map<Thread, Clock> clocks = new ConcurrentHashMap<>();

  static final class Figures {
    final LongAdder rows = new LongAdder();
    final LongAdder nanos = new LongAdder();
    final ScanCounters scanned = new ScanCounters();
    volatile boolean opened;
  }

  /** Charges a thread's time to whichever operator it is working for. */
  private static final class Clock {
    @Nullable Figures running;
    long since;
    int depth;

    @Nullable Figures switchTo(@Nullable Figures next) {
      long now = System.nanoTime();
      Figures previous = running;
      if (previous != null) {
        previous.nanos.add(now - since);
      }
      running = next;
      since = now;
      return previous;
    }
  }

  Figures of(Plan plan) {
    return figures.computeIfAbsent(plan, unused -> new Figures());
  }

  public ScanCounters counters(Plan.Scan scan) {
    return of(scan).scanned;
  }

  /** Opens an operator, and measures both that and the reading of its rows. */
  public Pipeline measure(Plan plan, Supplier<Pipeline> open) {
    Figures own = of(plan);
    own.opened = true;
    Figures consumer = clock().running;
    return new ForwardingPipeline(requireNonNull(timed(own, null, open))) {
      @Override
      public Reader newReader() {
        return new MeasuredReader(super.newReader(), own, consumer);
      }
    };
  }

  private Clock clock() {
    return clocks.computeIfAbsent(Thread.currentThread(), unused -> new Clock());
  }

  /** On a worker, which has no operator of its own, the time after a result is its consumer's. */
  private <T> @Nullable T timed(
      Figures own, @Nullable Figures consumer, Supplier<? extends @Nullable T> work) {
    Clock clock = clock();
    Figures previous = clock.switchTo(own);
    clock.depth++;
    T result = work.get();
    clock.switchTo(--clock.depth > 0 ? previous : result != null ? consumer : null);
    return result;
  }

  private final class MeasuredReader implements Pipeline.Reader {
    private final Pipeline.Reader reader;
    private final Figures own;
    private final @Nullable Figures consumer;

    MeasuredReader(Pipeline.Reader reader, Figures own, @Nullable Figures consumer) {
      this.reader = reader;
      this.own = own;
      this.consumer = consumer;
    }

    @Override
    public void begin(int morsel) {
      timed(
          own,
          null,
          () -> {
            reader.begin(morsel);
            return null;
          });
    }

    @Override
    public @Nullable Batch next() {
      Batch batch = timed(own, consumer, reader::next);
      own.rows.add(batch == null ? 0 : batch.rowCount());
      return batch;
    }

    @Override
    public void close() {
      reader.close();
    }
  }
}
