package dev.parquetjdbc.engine.plan;

import dev.parquetjdbc.engine.expr.Expr;
import org.jspecify.annotations.Nullable;

/** A function with its frame. An offset is present only for PRECEDING and FOLLOWING. */
public record WindowCall(
    AggregateCall call,
    boolean ignoreNulls,
    Unit unit,
    Bound start,
    Bound end,
    Exclusion exclusion) {
  /** What offsets count. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /** Where a frame's end lies. */
  public enum BoundKind {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }

  /** One end of a frame. */
  public record Bound(BoundKind kind, @Nullable Expr offset) {}

  /** The rows that EXCLUDE takes out of a frame. */
  public enum Exclusion {
    NO_OTHERS,
    CURRENT_ROW,
    GROUP,
    TIES
  }
}
