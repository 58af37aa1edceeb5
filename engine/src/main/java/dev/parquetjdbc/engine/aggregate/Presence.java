package dev.parquetjdbc.engine.aggregate;

import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Validity;
import java.util.Arrays;

/** Which groups have had a value. Once all have, a batch costs nothing. */
final class Presence {
  private boolean[] seen = {};

  /** Every group below this one has been seen. */
  private int settled;

  void resize(int capacity) {
    seen = Arrays.copyOf(seen, capacity);
  }

  void mark(int[] groups, int rowCount, int groupCount) {
    if (settled == groupCount) {
      return;
    }
    // Settled groups all write to one slot, which stays in the processor's cache.
    int floor = settled - 1;
    for (int row = 0; row < rowCount; row++) {
      seen[Math.max(groups[row], floor)] = true;
    }
    while (settled < groupCount && seen[settled]) {
      settled++;
    }
  }

  void markFirst() {
    seen[0] = true;
  }

  /** The values of the groups from {@code first}, with those of unseen groups made null. */
  FlatVector mask(FlatVector values, int first, Scratch scratch) {
    int count = values.size();
    if (first + count <= settled) {
      return values;
    }
    long[] validity = null;
    for (int i = 0; i < count; i++) {
      if (!seen[first + i]) {
        validity = validity == null ? Validity.allValid(count, scratch) : validity;
        Validity.setNull(validity, i);
      }
    }
    return values.withValidity(validity);
  }

  void clear() {
    Arrays.fill(seen, false);
    settled = 0;
  }

  long retainedBytes() {
    return seen.length;
  }
}
