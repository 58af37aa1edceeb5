package dev.parquetjdbc.engine.aggregate;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.Rows;
import dev.parquetjdbc.vectors.Validity;
import dev.parquetjdbc.vectors.Vector;

/** An accumulator that ignores rows with a null input. Subclasses see flat vectors of the rest. */
abstract class StrictAccumulator extends ArrayAccumulator {
  /** The rows that {@link #present} kept, if it dropped any. */
  private int[] kept = {};

  abstract void addValues(int[] groups, Batch values);

  void addValuesToFirstGroup(Batch values) {
    addValues(Rows.repeat(0, values.rowCount(), scratch), values);
  }

  /** States with a null are those of empty groups. By default a state is like one more value. */
  void mergeValues(int[] groups, Batch states) {
    addValues(groups, states);
  }

  @Override
  public final void add(int[] groups, Batch inputs) {
    Batch values = present(inputs);
    addValues(groupsOf(values, inputs, groups), values);
  }

  @Override
  public final void addToFirstGroup(Batch inputs) {
    Batch values = present(inputs);
    if (values.rowCount() > 0) {
      addValuesToFirstGroup(values);
    }
  }

  @Override
  public final void merge(int[] groups, Batch states) {
    Batch values = present(states);
    mergeValues(groupsOf(values, states, groups), values);
  }

  private int[] groupsOf(Batch values, Batch all, int[] groups) {
    return values.rowCount() == all.rowCount()
        ? groups
        : Rows.gather(groups, kept, values.rowCount(), scratch);
  }

  private Batch present(Batch inputs) {
    scratch.reset();
    int rowCount = inputs.rowCount();
    Vector[] columns = new Vector[inputs.columns().length];
    long[] validity = null;
    for (int i = 0; i < columns.length; i++) {
      FlatVector flat = inputs.column(i).flatten(scratch);
      validity = Validity.and(validity, flat.validity(), rowCount, scratch);
      columns[i] = flat;
    }
    if (validity == null) {
      return new Batch(columns, rowCount);
    }
    kept = scratch.ints(rowCount);
    int count = Validity.validRows(validity, rowCount, kept);
    for (int i = 0; i < columns.length; i++) {
      // Only kept rows are read, so the bitmap need not be gathered.
      columns[i] = columns[i].base().withValidity(null).gather(kept, count, scratch);
    }
    return new Batch(columns, count);
  }
}
