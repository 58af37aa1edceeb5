package dev.parquetjdbc.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The comparison must notice every kind of wrong answer, or the suites prove nothing. */
class RowsTest {
  @Test
  void orderCountsOnlyWhenAskedFor() {
    assertThat(Rows.same(column("a", "b"), column("b", "a"), false)).isTrue();
    assertThat(Rows.same(column("a", "b"), column("b", "a"), true)).isFalse();
  }

  @Test
  void duplicatesAndNullsCount() {
    assertThat(Rows.same(column("a", "a", "b"), column("a", "b", "b"), false)).isFalse();
    assertThat(Rows.same(column("a", null), column("a", "null"), false)).isFalse();
  }

  @Test
  void onlyFloatingPointNumbersMayDifferInTheirLastDigits() {
    BigDecimal large = new BigDecimal("9007199254740993");

    assertThat(Rows.same(column(0.1 + 0.2), column(0.3), true)).isTrue();
    assertThat(Rows.same(column(0.3001), column(0.3), true)).isFalse();
    assertThat(Rows.same(column(Double.POSITIVE_INFINITY), column(1e30), true)).isFalse();
    assertThat(Rows.same(column(large), column(large.add(BigDecimal.ONE)), true)).isFalse();
  }

  private static List<List<Object>> column(Object... cells) {
    return Stream.of(cells).map(Collections::singletonList).toList();
  }
}
