package dev.parquetjdbc.vectors;

import java.time.Duration;

/** Stops a statement, from another thread or at a deadline. Long-running code checks it often. */
public final class Cancellation {
  private final long started = System.nanoTime();
  private final Duration timeout;
  private final Progress progress = new Progress();
  private volatile boolean cancelled;

  /** A thread whose work may stop being wanted while the statement goes on. */
  public interface Helper {
    boolean isDismissed();
  }

  /** A cancellation with no deadline. */
  public Cancellation() {
    this(Duration.ZERO);
  }

  /** A cancellation that also fires once {@code timeout} has passed, unless that is zero. */
  public Cancellation(Duration timeout) {
    this.timeout = timeout;
  }

  /** How far the statement has got, for whoever is deciding whether to cancel it. */
  public Progress progress() {
    return progress;
  }

  public void cancel() {
    cancelled = true;
  }

  /**
   * Throws if the statement was cancelled or has run out of time, or the caller is a dismissed
   * {@link Helper}. Cheap enough for each batch.
   */
  public void check() {
    if (cancelled || (Thread.currentThread() instanceof Helper helper && helper.isDismissed())) {
      throw Fault.CANCELLED.error("The statement was cancelled");
    }
    if (!timeout.isZero() && System.nanoTime() - started > timeout.toNanos()) {
      throw Fault.TIMED_OUT.error("The statement timed out after %d s", timeout.toSeconds());
    }
  }
}
