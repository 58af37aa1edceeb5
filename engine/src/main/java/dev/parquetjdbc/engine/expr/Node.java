package dev.parquetjdbc.engine.expr;

import dev.parquetjdbc.engine.function.kernel.RowTest;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.Vector;

/** A compiled expression. A frame has at least one row. For one thread at a time. */
abstract class Node {
  /** Set when several expressions use this one, so that its value is worth remembering. */
  boolean shared;

  abstract Vector compute(Frame frame);

  /** Like {@link #select}; conditions that can do without a vector override it. */
  int computeSelection(Frame frame, int[] rows) {
    return RowTest.trueRows(compute(frame).flatten(frame.scratch), rows);
  }

  final Vector evaluate(Frame frame) {
    if (!shared) {
      return compute(frame);
    }
    Frame owner = frame.outermost();
    Vector value = owner.recall(this, owner.scratch);
    if (value == null) {
      value = compute(owner);
    }
    owner.remember(this, value);
    return value;
  }

  /** The value as a kernel wants it. */
  FlatVector flatten(Vector value, Frame frame) {
    return value.flatten(frame.scratch);
  }

  /** Writes the rows for which this is TRUE, in order, to {@code rows}; returns their count. */
  final int select(Frame frame, int[] rows) {
    return shared
        ? RowTest.trueRows(evaluate(frame).flatten(frame.scratch), rows)
        : computeSelection(frame, rows);
  }
}
