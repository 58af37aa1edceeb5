package dev.parquetjdbc.engine.pipeline;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Waiting for other threads, and passing on what they threw. */
final class Monitors {
  private Monitors() {}

  /**
   * Waits on a held monitor. Workers stop soon by themselves, so an interrupt is only passed on.
   */
  static void awaitUninterruptibly(Object monitor, BooleanSupplier condition) {
    boolean interrupted = false;
    while (!condition.getAsBoolean()) {
      try {
        monitor.wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  static void rethrow(@Nullable Throwable failure) {
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    if (failure instanceof Error error) {
      throw error;
    }
  }
}
