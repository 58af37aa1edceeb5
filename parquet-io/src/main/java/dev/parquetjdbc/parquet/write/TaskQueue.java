package dev.parquetjdbc.parquet.write;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tasks that helpers run in order of arrival, and that the caller runs rather than wait. */
final class TaskQueue implements AutoCloseable {
  private final WriteContext context;
  private final Queue<Task<?>> waiting = new ArrayDeque<>();
  private final Set<Task<?>> running = new HashSet<>();
  private int helpers;

  /** Some work, and what came of it. */
  static final class Task<T> {
    private final Supplier<T> work;
    private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    private @Nullable T result;
    private @Nullable Throwable failure;

    private Task(Supplier<T> work) {
      this.work = work;
    }

    boolean isDone() {
      return ended.isDone();
    }

    private void run() {
      try {
        result = work.get();
      } catch (RuntimeException | Error e) {
        failure = e;
      }
      ended.complete(null);
    }
  }

  TaskQueue(WriteContext context) {
    this.context = context;
  }

  <T> Task<T> submit(Supplier<T> work) {
    Task<T> task = new Task<>(work);
    boolean recruits;
    synchronized (this) {
      waiting.add(task);
      recruits = helpers < context.threads() - 1;
      helpers += recruits ? 1 : 0;
    }
    if (recruits) {
      context.helpers().execute(this::help);
    }
    return task;
  }

  /** The task's result, or its failure thrown. */
  <T> T await(Task<T> task) {
    while (!task.isDone() && runNext(false)) {
      context.cancellation().check();
    }
    task.ended.join();
    if (task.failure instanceof Error error) {
      throw error;
    }
    if (task.failure != null) {
      throw (RuntimeException) task.failure;
    }
    return requireNonNull(task.result);
  }

  private void help() {
    boolean more = true;
    while (more) {
      more = runNext(true);
    }
  }

  private boolean runNext(boolean isHelper) {
    Task<?> task;
    synchronized (this) {
      task = waiting.poll();
      if (task == null) {
        helpers -= isHelper ? 1 : 0;
        return false;
      }
      running.add(task);
    }
    task.run();
    synchronized (this) {
      running.remove(task);
    }
    return true;
  }

  /** Drops the tasks that have not started, and waits for the others. */
  @Override
  public void close() {
    List<Task<?>> started;
    synchronized (this) {
      waiting.clear();
      started = List.copyOf(running);
    }
    started.forEach(task -> task.ended.join());
  }
}
