package dev.parquetjdbc.benchmarks.micro;

import dev.parquetjdbc.engine.hash.KeyTable;
import dev.parquetjdbc.engine.hash.RowHasher;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BytesBuilder;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * The time for each row to hash its key and number it, as grouping does, or find it, as a join
 * does.
 */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class HashTableBenchmark extends Defaults {
  private static final int ROWS = 1 << 21;

  /** The key's columns. */
  public enum Key {
    LONG,
    TWO_LONGS,
    STRING
  }

  @Param public Key key;

  @Param({"1000", "1000000"})
  public int distinctKeys;

  private final List<Batch> batches = new ArrayList<>();
  private final RowHasher hasher = new RowHasher();
  private final Scratch scratch = new Scratch();
  private final int[] rows = new int[Batch.DEFAULT_ROWS];
  private final int[] ids = new int[Batch.DEFAULT_ROWS];
  private KeyTable filled;

  @Setup
  public void generate() {
    Random random = new Random(1);
    for (int i = 0; i < ROWS / Batch.DEFAULT_ROWS; i++) {
      long[] values = random.longs(Batch.DEFAULT_ROWS, 0, distinctKeys).toArray();
      batches.add(new Batch(columns(values), values.length));
    }
    filled = add();
  }

  private Vector[] columns(long[] values) {
    return switch (key) {
      case LONG -> new Vector[] {longs(values, value -> value * 7_919)};
      case TWO_LONGS ->
          new Vector[] {longs(values, value -> value / 31), longs(values, value -> value % 31)};
      case STRING -> new Vector[] {strings(values)};
    };
  }

  private static Vector longs(long[] values, LongUnaryOperator change) {
    return new LongVector(Arrays.stream(values).map(change).toArray(), null, values.length);
  }

  private static Vector strings(long[] values) {
    BytesBuilder builder = (BytesBuilder) VectorBuilder.of(DataType.VARCHAR);
    Arrays.stream(values).forEach(value -> builder.appendString("customer#" + value));
    return builder.build();
  }

  @Benchmark
  @OperationsPerInvocation(ROWS)
  public KeyTable add() {
    DataType type = key == Key.STRING ? DataType.VARCHAR : DataType.BIGINT;
    KeyTable table = new KeyTable(Collections.nCopies(batches.get(0).columns().length, type));
    for (Batch batch : batches) {
      table.add(batch, hasher.hash(batch), ids);
    }
    return table;
  }

  @Benchmark
  @OperationsPerInvocation(ROWS)
  public long find() {
    long found = 0;
    for (Batch batch : batches) {
      scratch.reset();
      found += filled.find(batch, hasher.hash(batch), rows, ids, scratch);
    }
    return found;
  }
}
