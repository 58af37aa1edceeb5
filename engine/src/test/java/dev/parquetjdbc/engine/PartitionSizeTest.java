package dev.parquetjdbc.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.engine.expr.Environment;
import dev.parquetjdbc.engine.hash.Partitions;
import dev.parquetjdbc.engine.pipeline.Resources;
import dev.parquetjdbc.engine.pipeline.Workers;
import dev.parquetjdbc.engine.plan.Plan;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.memory.MemoryBudget;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitionSizeTest {
  private static final int ROWS = 4096;
  private static final List<DataType> TYPES = List.of(DataType.BIGINT);

  @Test
  void aColumnOfOneValueCountsAsIfWrittenOut(@TempDir Path directory) {
    Query query =
        new Query(new Plan.Values(TYPES, List.of()), List.of(), Environment.in(ZoneOffset.UTC));
    try (Workers workers = Workers.open();
        MemoryBudget memory = MemoryBudget.limitedTo(1 << 26)) {
      QueryRun run = new QueryRun(query, new Resources(workers, 1, ROWS, memory, directory), null);
      try (MemoryBudget statement = run.memory();
          Partitions partitions = new Partitions(TYPES, 0, run, "a test")) {
        Vector zeros = new LongVector(new long[ROWS], null, ROWS);
        partitions.add(new Batch(new Vector[] {zeros}, ROWS), new long[ROWS]);
        partitions.finish();

        assertThat(statement.reservedBytes()).isLessThan(Long.BYTES * ROWS);
        assertThat(Partitions.bytes(List.of(partitions), 0))
            .isGreaterThanOrEqualTo(Long.BYTES * ROWS);
      }
    }
  }
}
