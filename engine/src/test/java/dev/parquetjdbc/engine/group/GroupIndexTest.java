package dev.parquetjdbc.engine.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GroupIndexTest {
  @Test
  void clusteredAndScatteredKeysAreNumberedAsTheyFirstAppear() {
    Random random = new Random(3);
    GroupIndex index = new GroupIndex(List.of(DataType.BIGINT, DataType.BIGINT));
    Map<List<Long>, Integer> expected = new HashMap<>();
    for (int round = 0; round < 200; round++) {
      int rowCount = 1 + random.nextInt(300);
      int runLength = round / 40 % 2 == 0 ? 12 : 1;
      long[] far = new long[rowCount];
      long[] near = new long[rowCount];
      for (int row = 0; row < rowCount; row++) {
        far[row] =
            row == 0 || random.nextInt(runLength) == 0 ? random.nextLong(50) << 40 : far[row - 1];
        near[row] = row == 0 || random.nextInt(runLength) == 0 ? random.nextLong(3) : near[row - 1];
      }
      Vector[] keys = {new LongVector(far, null, rowCount), new LongVector(near, null, rowCount)};
      int[] groups = new int[rowCount];

      index.assign(new Batch(keys, rowCount), groups);

      for (int row = 0; row < rowCount; row++) {
        expected.putIfAbsent(List.of(far[row], near[row]), expected.size());
        assertThat(groups[row]).isEqualTo(expected.get(List.of(far[row], near[row])));
      }
    }
  }
}
