package dev.parquetjdbc.engine.sort;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchBuilder;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.ConstantVector;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.DictionaryVector;
import dev.parquetjdbc.vectors.Field;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.ValueOrder;
import dev.parquetjdbc.vectors.Values;
import dev.parquetjdbc.vectors.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Seeded rows of every form and encoding, rich in ties and edge values, and their plain order. */
public final class RandomRows {
  public static final List<DataType> TYPES =
      List.of(
          DataType.BOOLEAN,
          DataType.INTEGER,
          DataType.BIGINT,
          DataType.decimal(38, 2),
          DataType.DOUBLE,
          DataType.VARCHAR,
          DataType.VARCHAR,
          DataType.array(DataType.VARCHAR),
          DataType.row(
              List.of(
                  new Field("a", DataType.INTEGER),
                  new Field("b", DataType.array(DataType.DOUBLE)))));

  private static final long[] LONGS = {Long.MIN_VALUE, Long.MAX_VALUE, -1, 0, 1, 1L << 40};
  private static final double[] DOUBLES = {
    Double.NaN, -0.0, 0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE
  };
  private static final String[] WORDS = {"", "\0", "a", "b", "é", "😀", "https://example/"};

  private final Random random;
  private final int spread;
  private final double nullChance;

  public RandomRows(Random random) {
    this.random = random;
    spread = new int[] {2, 5, 300, 1 << 30}[random.nextInt(4)];
    nullChance = new double[] {0, 0, 0.1, 0.8}[random.nextInt(4)];
  }

  public List<DataType> types(int count) {
    return Stream.generate(() -> TYPES.get(random.nextInt(TYPES.size()))).limit(count).toList();
  }

  /** One to three keys among the first {@code width} columns. */
  List<SortColumn> keys(int width) {
    return Stream.generate(
            () -> new SortColumn(random.nextInt(width), random.nextBoolean(), random.nextBoolean()))
        .limit(1 + random.nextInt(3))
        .toList();
  }

  public Batch batch(List<DataType> types, int size) {
    return new Batch(types.stream().map(type -> vector(type, size)).toArray(Vector[]::new), size);
  }

  /** Batches of up to {@code maxSize} rows, with one more column that numbers all their rows. */
  public List<Batch> numberedBatches(List<DataType> types, int count, int maxSize) {
    List<Batch> batches = new ArrayList<>();
    for (int first = 0; batches.size() < count; ) {
      int size = 1 + random.nextInt(maxSize);
      long[] numbers = LongStream.range(first, first + size).toArray();
      batches.add(batch(types, size).with(new LongVector(numbers, null, size)));
      first += size;
    }
    return batches;
  }

  public static List<DataType> numbered(List<DataType> types) {
    return Stream.concat(types.stream(), Stream.of(DataType.BIGINT)).toList();
  }

  private Vector vector(DataType type, int size) {
    int choice = random.nextInt(10);
    if (choice == 0) {
      return new ConstantVector(flat(type, 1), size);
    }
    if (choice < 4) {
      int entries = 1 + random.nextInt(random.nextBoolean() ? 20 : size + 1);
      return new DictionaryVector(
          flat(type, entries), random.ints(size, 0, entries).toArray(), size);
    }
    return flat(type, size);
  }

  private FlatVector flat(DataType type, int size) {
    return Values.vector(type, values(type, size));
  }

  private List<Object> values(DataType type, int count) {
    return Stream.generate(() -> value(type)).limit(count).toList();
  }

  private Object value(DataType type) {
    if (random.nextDouble() < nullChance) {
      return null;
    }
    int number = random.nextInt(spread) - spread / 2;
    boolean edge = random.nextInt(20) == 0;
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case INTEGER -> number;
      case BIGINT -> edge ? LONGS[random.nextInt(LONGS.length)] : number * 1024L;
      case DECIMAL -> BigDecimal.valueOf(number).scaleByPowerOfTen(edge ? 25 : -2);
      case DOUBLE -> edge ? DOUBLES[random.nextInt(DOUBLES.length)] : number / 3.0;
      case VARCHAR ->
          random
              .ints(random.nextInt(Math.min(spread, 9)), 0, Math.min(spread, WORDS.length))
              .mapToObj(word -> WORDS[word])
              .collect(joining());
      case ARRAY -> values(type.element(), random.nextInt(4));
      default -> type.fields().stream().map(field -> value(field.type())).toList();
    };
  }

  public static List<List<Object>> boxed(List<DataType> types, BatchStream batches) {
    List<List<Object>> rows = new ArrayList<>();
    try (batches) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        assertThat(batch.rowCount()).isPositive();
        for (int row = 0; row < batch.rowCount(); row++) {
          List<Object> values = new ArrayList<>();
          for (int column = 0; column < types.size(); column++) {
            values.add(Values.get(types.get(column), batch.column(column), row));
          }
          rows.add(values);
        }
      }
    }
    return rows;
  }

  /** The stable order, by the library's sort and the definition of each key. */
  static int[] plainOrder(Batch batch, List<SortColumn> keys) {
    Comparator<Integer> order = Comparator.comparingInt(row -> 0);
    for (SortColumn key : keys) {
      Vector column = batch.column(key.column());
      Comparator<Integer> byValue =
          (left, right) -> ValueOrder.compare(column, left, column, right);
      order =
          order
              .thenComparing(row -> column.isNull(row) != key.nullsFirst())
              .thenComparing(key.descending() ? byValue.reversed() : byValue);
    }
    return IntStream.range(0, batch.rowCount())
        .boxed()
        .sorted(order)
        .mapToInt(row -> row)
        .toArray();
  }

  static List<List<Object>> plainSort(
      List<DataType> types, List<Batch> batches, List<SortColumn> keys) {
    BatchBuilder all = new BatchBuilder(types);
    batches.forEach(all::appendAll);
    Batch rows = all.build();
    return boxed(
        types,
        BatchStream.of(
            List.of(rows.gather(plainOrder(rows, keys), rows.rowCount(), Scratch.HEAP))));
  }
}
