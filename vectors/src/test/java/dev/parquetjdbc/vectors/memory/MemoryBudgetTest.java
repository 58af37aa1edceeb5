package dev.parquetjdbc.vectors.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private static final long MEGABYTE = 1 << 20;

  @Test
  void statementsShareTheirConnectionsLimitUntilTheyEnd() {
    try (MemoryBudget connection = MemoryBudget.limitedTo(3 * MEGABYTE)) {
      MemoryBudget first = connection.child();
      Reservation forgotten = first.reservation("a sort");
      Reservation second = connection.child().reservation("a join");
      forgotten.resize(2 * MEGABYTE);

      assertThatThrownBy(() -> second.resize(2 * MEGABYTE))
          .hasMessageContainingAll("a join", "memoryLimit");

      first.close();
      forgotten.close();
      second.resize(2 * MEGABYTE);
      assertThat(connection.reservedBytes()).isEqualTo(2 * MEGABYTE);
    }
    assertThat(MemoryBudget.pooledBytes()).isZero();
  }
}
