package dev.parquetjdbc.vectors.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Values;
import dev.parquetjdbc.vectors.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FilterChainTest {
  @Test
  void fetchesLaterColumnsOnlyForSurvivingRows() {
    Vector numbers = Values.vector(DataType.INTEGER, List.of(0, 1, 2, 3, 4, 5));
    FilterChain chain = new FilterChain(List.of(atLeast(0, 2), atLeast(1, 4)), new int[] {2, 0}, 3);
    Map<Integer, Integer> rowsFetched = new HashMap<>();

    Batch batch =
        chain.apply(
            (column, rows, count) -> {
              rowsFetched.merge(column, count, Integer::sum);
              return rows == null ? numbers : numbers.gather(rows, count, Scratch.HEAP);
            },
            6);

    assertThat(batch.columns())
        .allSatisfy(
            column -> assertThat(Values.list(DataType.INTEGER, column)).containsExactly(4, 5));
    assertThat(rowsFetched).isEqualTo(Map.of(0, 6, 1, 4, 2, 2));
  }

  private static RowFilter atLeast(int column, int least) {
    return RowFilter.on(
        column,
        ValueSet.of(Range.above(Scalar.Exact.of(least, 0), true)).selector(DataType.INTEGER));
  }
}
