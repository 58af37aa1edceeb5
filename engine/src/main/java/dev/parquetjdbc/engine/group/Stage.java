package dev.parquetjdbc.engine.group;

import dev.parquetjdbc.engine.hash.Partitions;
import dev.parquetjdbc.engine.pipeline.Execution;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Rows;
import dev.parquetjdbc.vectors.Scratch;
import java.util.List;
import java.util.stream.Stream;

/**
 * One pass of hash aggregation. Its input's first columns are the keys. It returns the keys, then
 * each aggregate's state if it is {@code partial}, else its result.
 */
record Stage(List<DataType> keyTypes, List<Feed> feeds, boolean partial) {
  static final String PURPOSE = "an aggregation";

  int[] keyColumns() {
    return Rows.range(0, keyTypes.size(), Scratch.HEAP);
  }

  /** Feeds for batches of keys and states. */
  List<Feed> mergingFeeds() {
    return Feed.merging(feeds, keyTypes.size());
  }

  /** Partitions for rows of keys, states and last the keys' hash. */
  Partitions newPartitions(int level, Execution execution) {
    return new Partitions(
        Stream.of(keyTypes, Feed.stateTypes(feeds), List.of(DataType.BIGINT))
            .flatMap(List::stream)
            .toList(),
        level,
        execution,
        PURPOSE);
  }

  static long[] hashes(Batch partitioned) {
    return ((LongVector) partitioned.column(partitioned.columns().length - 1)).values();
  }
}
