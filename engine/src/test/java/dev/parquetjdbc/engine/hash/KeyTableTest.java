package dev.parquetjdbc.engine.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Values;
import dev.parquetjdbc.vectors.Vector;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeyTableTest {
  private static final List<DataType> TEXT = List.of(DataType.VARCHAR);

  @Test
  void tellsKeysApartWhenAllTheirHashesCollide() {
    KeyTable table = new KeyTable(TEXT);
    int[] ids = new int[5];
    int[] rows = new int[5];

    table.add(keys("a", "b", "a", null, "b"), new long[5], ids);
    assertThat(ids).containsExactly(0, 1, 0, 2, 1);

    assertThat(table.find(keys("c", "b", null), new long[3], rows, ids, Scratch.HEAP)).isEqualTo(2);
    assertThat(rows).startsWith(1, 2);
    assertThat(ids).startsWith(1, 2);
  }

  private static Batch keys(String... values) {
    return new Batch(
        new Vector[] {Values.vector(DataType.VARCHAR, Arrays.asList(values))}, values.length);
  }
}
