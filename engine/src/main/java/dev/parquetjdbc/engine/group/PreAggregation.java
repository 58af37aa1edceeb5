package dev.parquetjdbc.engine.group;

import dev.parquetjdbc.engine.hash.Partitions;
import dev.parquetjdbc.engine.hash.RowHasher;
import dev.parquetjdbc.engine.pipeline.Execution;
import dev.parquetjdbc.engine.pipeline.Sink;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.LongVector;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates one run of the input. When its table outgrows its share of memory, it moves the groups
 * to partitions and starts afresh; when keys seldom repeat, it sends rows straight there for a
 * while.
 */
final class PreAggregation implements Sink, AutoCloseable {
  /** With more groups than this, an aggregation finishes by partition, in parallel. */
  static final int FEW_GROUPS = 1 << 14;

  private static final int GROUPS_BEFORE_JUDGING = 1 << 16;
  private static final int MAX_GROUPS = 1 << 20;
  private static final int ROWS_PER_JUDGEMENT = 1 << 15;
  private static final double MOST_NEW_GROUPS_PER_ROW = 0.85;
  private static final int ROWS_PER_BYPASS = 1 << 21;

  private final Stage stage;
  private final Execution execution;
  private final long maxBytes;
  private @Nullable GroupTable table;
  private @Nullable Partitions partitions;
  private final RowHasher hasher = new RowHasher();
  private @Nullable SingleRowGroups bypass;
  private long rowsToBypass;
  private int rowsSinceJudged;
  private int groupsWhenJudged;

  PreAggregation(Stage stage, Execution execution) {
    this.stage = stage;
    this.execution = execution;
    this.maxBytes = execution.memory().limit() / (8L * execution.scheduler().threads());
  }

  /** The groups not yet moved to partitions. */
  GroupTable table() {
    if (table == null) {
      table = new GroupTable(stage, execution);
    }
    return table;
  }

  boolean isPartitioned() {
    return partitions != null;
  }

  @Override
  public void accept(Batch batch) {
    if (rowsToBypass > 0) {
      rowsToBypass -= batch.rowCount();
      bypass = bypass == null ? new SingleRowGroups(stage, execution) : bypass;
      long[] hashes = hasher.hash(batch.project(stage.keyColumns()));
      partitions()
          .add(bypass.states(batch).with(new LongVector(hashes, null, batch.rowCount())), hashes);
      return;
    }
    GroupTable groups = table();
    groups.add(batch);
    if (stage.keyTypes().isEmpty()) {
      groups.reserve();
    } else if (keysSeldomRepeat(batch.rowCount(), groups.size())) {
      flush();
      rowsToBypass = ROWS_PER_BYPASS;
    } else if (groups.size() + batch.rowCount() > MAX_GROUPS
        || groups.retainedBytes() > maxBytes
        || !groups.tryReserve()) {
      flush();
    }
  }

  private boolean keysSeldomRepeat(int rowCount, int groupCount) {
    rowsSinceJudged += rowCount;
    if (rowsSinceJudged < ROWS_PER_JUDGEMENT) {
      return false;
    }
    boolean seldom = groupCount - groupsWhenJudged > MOST_NEW_GROUPS_PER_ROW * rowsSinceJudged;
    rowsSinceJudged = 0;
    groupsWhenJudged = groupCount;
    return seldom && groupCount >= GROUPS_BEFORE_JUDGING;
  }

  @Override
  public void finish() {
    if (isPartitioned() || table().size() > FEW_GROUPS) {
      toPartitions();
    }
  }

  /** Moves the remaining groups to the partitions, and finishes those. */
  Partitions toPartitions() {
    flush();
    bypass = null;
    partitions().finish();
    return partitions();
  }

  private void flush() {
    if (table != null) {
      table.close();
      table.states().forEach(states -> partitions().add(states, Stage.hashes(states)));
      table = null;
    }
    rowsSinceJudged = 0;
    groupsWhenJudged = 0;
  }

  private Partitions partitions() {
    if (partitions == null) {
      partitions = stage.newPartitions(0, execution);
    }
    return partitions;
  }

  @Override
  public void close() {
    if (table != null) {
      table.close();
      table = null;
    }
    if (partitions != null) {
      partitions.close();
    }
  }
}
