package dev.parquetjdbc.adapter.sql.algebra;

import dev.parquetjdbc.vectors.Cancellation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The cancellation of the statement that this thread is parsing or planning. It is for the long
 * loops that Calcite calls back, or that lie beneath every rewrite, where none can be passed.
 */
public final class Planning {
  private static final ThreadLocal<@Nullable Cancellation> CURRENT = new ThreadLocal<>();
  private static final Cancellation NEVER = new Cancellation();

  private Planning() {}

  /** Leaves nothing on the thread, which may be a host's. */
  public static <T> T under(Cancellation cancellation, Supplier<T> work) {
    Cancellation outer = CURRENT.get();
    CURRENT.set(cancellation);
    try {
      return work.get();
    } finally {
      if (outer == null) {
        CURRENT.remove();
      } else {
        CURRENT.set(outer);
      }
    }
  }

  public static Cancellation cancellation() {
    Cancellation current = CURRENT.get();
    if (current == null) {
      CURRENT.remove();
      return NEVER;
    }
    return current;
  }
}
