package dev.parquetjdbc.engine.window;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.engine.hash.KeyTable;
import dev.parquetjdbc.engine.hash.RowHasher;
import dev.parquetjdbc.engine.window.rows.RankedBits;
import dev.parquetjdbc.engine.window.rows.RowSource;
import dev.parquetjdbc.engine.window.rows.SortedRun;
import dev.parquetjdbc.engine.window.rows.Subset;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Validity;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.memory.Reservation;
import java.util.List;
import java.util.stream.Stream;

/** Chooses the rows that a function counts, for FILTER, IGNORE NULLS and DISTINCT. */
final class Subsets {
  private Subsets() {}

  /** The rows in which none of the columns is null. */
  static Subset withoutNulls(SortedRun run, int[] columns) {
    if (columns.length == 0) {
      return new Subset(run, null);
    }
    long[] members = RankedBits.bitmap(run.rowCount());
    RowSource rows = run.newReader();
    Scratch scratch = new Scratch();
    for (int first = 0, count; first < run.rowCount(); first += count) {
      run.checkCancelled();
      scratch.reset();
      count = Math.min(Batch.DEFAULT_ROWS, run.rowCount() - first);
      long[] valid = Validity.allValid(count, scratch);
      for (Vector column : rows.slice(columns, first, count, scratch).columns()) {
        valid =
            requireNonNull(Validity.and(valid, column.flatten(scratch).validity(), count, scratch));
      }
      System.arraycopy(valid, 0, members, first / Long.SIZE, Validity.words(count));
    }
    members[members.length - 1] &= (1L << run.rowCount()) - 1;
    return new Subset(run, run.keep(members));
  }

  /** The members that are the first of their partition to have their values in some columns. */
  static Subset firstOccurrences(Subset subset, int[] columns, List<DataType> types) {
    SortedRun run = subset.run();
    long[] firsts = RankedBits.bitmap(run.rowCount());
    List<DataType> keyTypes = Stream.concat(types.stream(), Stream.of(DataType.INTEGER)).toList();
    RankedBits partitions = run.partitions();
    RowSource rows = run.newReader();
    RowHasher hasher = new RowHasher();
    Scratch scratch = new Scratch();
    KeyTable seen = new KeyTable(keyTypes);
    try (Reservation memory = run.execution().memory().reservation(SortedRun.PURPOSE)) {
      for (int first = 0, end; first < run.rowCount(); first = end) {
        run.checkCancelled();
        scratch.reset();
        // Steps end with a partition where they can, so that its values can be forgotten.
        end = Math.min(first + Batch.DEFAULT_ROWS, run.rowCount());
        int boundary =
            end == run.rowCount() ? end : partitions.select(partitions.rank(end + 1) - 1);
        end = boundary > first ? boundary : end;
        seen = partitions.contains(first) ? new KeyTable(keyTypes) : seen;
        int[] members = scratch.ints(end - first);
        int count = subset.membersBetween(first, end, members);
        long[] numbers = scratch.longs(count);
        for (int i = 0; i < count; i++) {
          numbers[i] = partitions.rank(members[i] + 1);
        }
        Batch keys =
            rows.gather(columns, members, count, scratch)
                .with(new LongVector(numbers, null, count));
        markNew(seen, keys, hasher.hash(keys), members, firsts);
        memory.resize(seen.retainedBytes());
      }
    }
    return new Subset(run, run.keep(firsts));
  }

  private static void markNew(KeyTable seen, Batch keys, long[] hashes, int[] rows, long[] firsts) {
    int known = seen.size();
    int[] ids = new int[keys.rowCount()];
    seen.add(keys, hashes, ids);
    boolean[] marked = new boolean[seen.size() - known];
    for (int i = 0; i < ids.length; i++) {
      if (ids[i] >= known && !marked[ids[i] - known]) {
        marked[ids[i] - known] = true;
        Validity.setValid(firsts, rows[i]);
      }
    }
  }
}
