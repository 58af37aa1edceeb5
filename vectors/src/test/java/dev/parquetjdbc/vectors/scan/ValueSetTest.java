package dev.parquetjdbc.vectors.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.vectors.ConstantVector;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.DictionaryVector;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Values;
import dev.parquetjdbc.vectors.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValueSetTest {
  private static final Map<DataType, List<?>> VALUES =
      Map.of(
          DataType.BIGINT,
          List.of(Long.MIN_VALUE, -70_000L, -1L, 0L, 1L, 2L, 9L, Long.MAX_VALUE),
          DataType.decimal(30, 1),
          Stream.of("-1e25", "-0.1", "0", "0.1", "7", "1e25").map(BigDecimal::new).toList(),
          DataType.DOUBLE,
          List.of(
              Double.NEGATIVE_INFINITY,
              -1.5,
              -0.0,
              0.0,
              Double.MIN_VALUE,
              Double.POSITIVE_INFINITY,
              Double.NaN),
          DataType.VARCHAR,
          List.of("", "\0", "a", "a\0", "ab", "b", "é", "～", "😀"));

  /** A set beside the test that defines it; a null scalar is NULL. */
  private record Defined(ValueSet set, Function<Scalar, Boolean> member) {}

  @Test
  void selectsExactlyItsMembersInEveryEncoding() {
    VALUES.forEach(
        (type, values) -> {
          List<Object> withNull = new ArrayList<>(values);
          withNull.add(null);
          FlatVector flat = Values.vector(type, withNull);
          for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            Defined defined = randomSet(random, type, values, 3);
            int[] ids = random.ints(20, 0, flat.size()).toArray();
            for (Vector vector :
                List.of(
                    flat,
                    flat.gather(ids, 3, Scratch.HEAP),
                    new DictionaryVector(flat, ids, 20),
                    new ConstantVector(flat.gather(ids, 1, Scratch.HEAP), 4))) {
              int[] rows = new int[vector.size()];
              int count = defined.set.selector(type).select(vector, rows);
              assertThat(Arrays.copyOf(rows, count))
                  .as("%s, seed %d", type, seed)
                  .isEqualTo(
                      IntStream.range(0, vector.size())
                          .filter(
                              row ->
                                  defined.member.apply(
                                      vector.isNull(row) ? null : Scalar.at(type, vector, row)))
                          .toArray());
            }
          }
        });
  }

  @Test
  void boundsFinerThanTheColumnRoundInwards() {
    ValueSet set =
        ValueSet.of(new Range(Scalar.Exact.of(-15, 1), true, Scalar.Exact.of(25, 1), false));
    int[] rows = new int[6];

    assertThat(
            set.selector(DataType.INTEGER)
                .select(Values.vector(DataType.INTEGER, List.of(-2, -1, 0, 1, 2, 3)), rows))
        .isEqualTo(4);
    assertThat(rows).startsWith(1, 2, 3, 4);
  }

  @Test
  void aSummaryDecidesOnlyWhenNullsAndNaNAgree() {
    ValueSet belowTen = ValueSet.of(Range.below(new Scalar.Floating(10), false));
    Scalar one = new Scalar.Floating(1);

    assertThat(belowTen.match(new ColumnSummary(one, one, true, false, 5, 0))).isEqualTo(Match.ALL);
    assertThat(belowTen.match(new ColumnSummary(one, one, true, true, 5, 0))).isEqualTo(Match.SOME);
    assertThat(belowTen.match(new ColumnSummary(one, one, true, false, 5, ColumnSummary.UNKNOWN)))
        .isEqualTo(Match.SOME);
    assertThat(belowTen.match(ColumnSummary.constant(null, 5))).isEqualTo(Match.NONE);
  }

  private static Defined randomSet(Random random, DataType type, List<?> values, int depth) {
    int choice = random.nextInt(depth == 0 ? 4 : 10);
    Scalar end = Scalar.of(type, values.get(random.nextInt(values.size())));
    boolean inclusive = random.nextBoolean();
    if (choice < 4) {
      return switch (choice) {
        case 0 -> new Defined(ValueSet.ONLY_NULL, Objects::isNull);
        case 1 -> new Defined(ValueSet.of(Range.point(end)), end::equals);
        case 2 ->
            new Defined(
                ValueSet.of(Range.above(end, inclusive)),
                value ->
                    value != null
                        && (value.compareTo(end) > 0 || (inclusive && value.equals(end))));
        default ->
            new Defined(
                ValueSet.of(Range.below(end, inclusive)),
                value ->
                    value != null
                        && (value.compareTo(end) < 0 || (inclusive && value.equals(end))));
      };
    }
    Defined left = randomSet(random, type, values, depth - 1);
    Defined right = randomSet(random, type, values, depth - 1);
    return switch (choice % 3) {
      case 0 -> new Defined(left.set.complement(), value -> !left.member.apply(value));
      case 1 ->
          new Defined(
              left.set.union(right.set),
              value -> left.member.apply(value) || right.member.apply(value));
      default ->
          new Defined(
              left.set.intersect(right.set),
              value -> left.member.apply(value) && right.member.apply(value));
    };
  }
}
