package dev.parquetjdbc.engine.join;

import dev.parquetjdbc.engine.hash.RowHasher;
import dev.parquetjdbc.engine.pipeline.RuntimeFilter;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.scan.EncodedSelector;
import dev.parquetjdbc.vectors.scan.Range;
import dev.parquetjdbc.vectors.scan.Scalar;
import dev.parquetjdbc.vectors.scan.Selector;
import dev.parquetjdbc.vectors.scan.ValueSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One key column of a build side, as a test that the probe side's scans can apply. */
final class KeyFilter implements RuntimeFilter.Test {
  /**
   * Up to this many keys are listed one by one, which lets bloom filters and dictionaries prune.
   */
  private static final int MAX_LISTED_KEYS = 64;

  private static final int BLOOM_KEYS_PER_WORD = 4;

  /** Stands in where the keys cannot be tested, so that an aggregation below keeps its order. */
  static final RuntimeFilter.Test PASS_ALL =
      new RuntimeFilter.Test() {
        @Override
        public ValueSet values() {
          return ValueSet.NOT_NULL.withNull(true);
        }

        @Override
        public Selector newSelector() {
          return (vector, rows) -> vector.size();
        }

        @Override
        public boolean isErratic() {
          return true;
        }
      };

  private final BuildTable table;
  private final FlatVector keys;
  private final DataType type;
  private final long maxBytes;
  private @Nullable ValueSet values;
  private @Nullable DenseKeys dense;
  private long @Nullable [] bloom;

  KeyFilter(BuildTable table, int key, DataType type, long maxBytes) {
    this.table = table;
    this.keys = table.key(key);
    this.type = type;
    this.maxBytes = maxBytes;
    this.dense = table.index().keys() instanceof DenseKeys index ? index : null;
  }

  @Override
  public boolean isErratic() {
    return true;
  }

  @Override
  public synchronized ValueSet values() {
    if (values == null) {
      if (keys.size() <= MAX_LISTED_KEYS && !type.isNested()) {
        values =
            ValueSet.ofPoints(
                IntStream.range(0, keys.size())
                    .filter(row -> !keys.isNull(row))
                    .mapToObj(row -> Scalar.at(type, keys, row))
                    .toList());
      } else if (keys instanceof LongVector longs) {
        values =
            ValueSet.of(
                Range.between(
                    Scalar.Exact.of(longs.min(), type.scale()),
                    Scalar.Exact.of(longs.max(), type.scale())));
      } else {
        values = ValueSet.NOT_NULL;
      }
    }
    return values;
  }

  @Override
  public synchronized Selector newSelector() {
    if (dense == null && bloom == null) {
      dense = DenseKeys.of(keys, maxBytes);
      table.reserve(dense == null ? (long) Long.BYTES * bloomWords() : dense.retainedBytes());
    }
    DenseKeys members = dense;
    if (members != null) {
      return new EncodedSelector(
          (vector, rows) -> members.select(DenseKeys.asLongs(vector.base()), rows));
    }
    bloom = bloom == null ? bloom() : bloom;
    long[] words = bloom;
    RowHasher hasher = new RowHasher();
    return new EncodedSelector(
        (vector, rows) ->
            select(
                words,
                hasher.hash(new Batch(new Vector[] {vector}, vector.size())),
                vector.size(),
                rows));
  }

  private int bloomWords() {
    return Integer.highestOneBit(keys.size() / BLOOM_KEYS_PER_WORD + 1) * 2;
  }

  /** A bloom filter that keeps each key's three bits in one word. */
  private long[] bloom() {
    long[] words = new long[bloomWords()];
    RowHasher hasher = new RowHasher();
    Scratch scratch = new Scratch();
    for (int first = 0; first < keys.size(); first += Batch.DEFAULT_ROWS) {
      scratch.reset();
      int count = Math.min(Batch.DEFAULT_ROWS, keys.size() - first);
      long[] hashes =
          hasher.hash(new Batch(new Vector[] {keys.slice(first, count, scratch)}, count));
      for (int row = 0; row < count; row++) {
        words[(int) hashes[row] & (words.length - 1)] |= bitsOf(hashes[row]);
      }
    }
    return words;
  }

  private static long bitsOf(long hash) {
    return 1L << (hash >>> 58) | 1L << (hash >>> 52) | 1L << (hash >>> 46);
  }

  private static int select(long[] words, long[] hashes, int rowCount, int[] rows) {
    int count = 0;
    for (int row = 0; row < rowCount; row++) {
      long missing = bitsOf(hashes[row]) & ~words[(int) hashes[row] & (words.length - 1)];
      rows[count] = row;
      count += (int) (((missing | -missing) >>> 63) ^ 1);
    }
    return count;
  }
}
