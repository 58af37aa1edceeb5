package dev.parquetjdbc.vectors.memory;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts the heap that statements hold, so that they spill or fail cleanly before the JVM runs out.
 *
 * <p>Every budget draws on one JVM-wide pool. A connection's budget adds its {@code memoryLimit}; a
 * statement's is a child of that, and closing it returns whatever the statement still holds. Caches
 * live in the room that statements leave, and give way first.
 */
public final class MemoryBudget implements AutoCloseable {
  /** Half the heap: the size of the pool, unless a connection asks for more. */
  public static final long DEFAULT_LIMIT = Runtime.getRuntime().maxMemory() / 2;

  /** What a statement's batches in flight and its scratch arrays take without reserving it. */
  private static final long WORKING_BYTES = 3 << 20;

  private static final AtomicInteger STATEMENTS = new AtomicInteger();
  private static final Object LOCK = new Object();
  private static final Map<MemoryBudget, Reclaimer> RECLAIMERS = new ConcurrentHashMap<>();
  private static volatile long pooled;
  private static volatile @Nullable Cache cache;

  private final @Nullable MemoryBudget parent;
  private final long limit;
  private volatile long reserved;
  private boolean closed;

  /** Memory that is kept only in case it is useful. */
  public interface Cache {
    /** Drops entries until at most {@code bytes} remain. Returns at once if that is already so. */
    void shrinkTo(long bytes);
  }

  /** Holdings of one budget that can move to disk when anything else needs the room. */
  public interface Reclaimer {
    /** Tries to give up this many bytes. Any thread may call it. */
    void reclaim(long bytes);

    void close();
  }

  private MemoryBudget(@Nullable MemoryBudget parent, long limit) {
    this.parent = parent;
    this.limit = limit;
  }

  public static MemoryBudget limitedTo(long bytes) {
    return new MemoryBudget(null, bytes);
  }

  /** A budget within this one, whose holdings can be dropped all at once. */
  public MemoryBudget child() {
    STATEMENTS.incrementAndGet();
    return new MemoryBudget(this, limit);
  }

  /** Names the JVM's cache, which must keep within {@link #roomForCache}. */
  public static void setCache(Cache shared) {
    cache = shared;
  }

  public static long roomForCache() {
    return Math.max(0, DEFAULT_LIMIT - pooled - crowding());
  }

  /** The part of the pool that is left to the working memory of statements beyond the first. */
  private static long crowding() {
    return Math.min(DEFAULT_LIMIT / 2, WORKING_BYTES * Math.max(0, STATEMENTS.get() - 1));
  }

  /** The bytes that all statements in the JVM hold. */
  public static long pooledBytes() {
    return pooled;
  }

  public long limit() {
    return limit;
  }

  public long reservedBytes() {
    return reserved;
  }

  /** Roughly how much more could be reserved now. */
  public long availableBytes() {
    return parent != null
        ? parent.availableBytes()
        : Math.min(limit - reserved, Math.max(limit, DEFAULT_LIMIT) - pooled - crowding());
  }

  /** An empty reservation; {@code purpose} completes "Not enough memory for" in an error. */
  public Reservation reservation(String purpose) {
    return new Reservation(this, purpose);
  }

  /** This budget's one reclaimer, made on the first call and closed with the budget. */
  public Reclaimer reclaimer(Supplier<Reclaimer> factory) {
    return RECLAIMERS.computeIfAbsent(this, budget -> factory.get());
  }

  /** Asks this budget's reclaimer, and then the others, until {@code bytes} are available. */
  public void makeRoom(long bytes) {
    reclaim(RECLAIMERS.get(this), bytes);
    RECLAIMERS.values().forEach(other -> reclaim(other, bytes));
  }

  private void reclaim(@Nullable Reclaimer reclaimer, long bytes) {
    long missing = bytes - availableBytes();
    if (reclaimer != null && missing > 0 && bytes <= limit) {
      reclaimer.reclaim(missing);
    }
  }

  boolean tryAdjust(long bytes) {
    synchronized (LOCK) {
      if (bytes > 0 && bytes > availableBytes()) {
        return false;
      }
      record(bytes);
    }
    Cache shared = cache;
    if (bytes > 0 && shared != null) {
      shared.shrinkTo(roomForCache());
    }
    return true;
  }

  /** Does nothing below a closed budget, which has already returned everything. */
  private void record(long bytes) {
    for (MemoryBudget budget = this; budget != null; budget = budget.parent) {
      if (budget.closed) {
        return;
      }
    }
    for (MemoryBudget budget = this; budget != null; budget = budget.parent) {
      budget.reserved = Math.addExact(budget.reserved, bytes);
    }
    pooled = Math.addExact(pooled, bytes);
  }

  @Override
  public void close() {
    synchronized (LOCK) {
      record(-reserved);
      if (parent != null && !closed) {
        STATEMENTS.decrementAndGet();
      }
      closed = true;
    }
    Reclaimer reclaimer = RECLAIMERS.remove(this);
    if (reclaimer != null) {
      reclaimer.close();
    }
  }
}
