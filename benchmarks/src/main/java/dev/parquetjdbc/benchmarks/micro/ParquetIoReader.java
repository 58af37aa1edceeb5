package dev.parquetjdbc.benchmarks.micro;

import dev.parquetjdbc.parquet.ParquetFile;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.BytesVector;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.LongVector;
import dev.parquetjdbc.vectors.Scratch;
import java.nio.file.Path;
import java.util.function.ToLongFunction;

/** Our reader, on one thread. */
public class ParquetIoReader extends ReaderBenchmark {
  private final Scratch scratch = new Scratch();

  @Override
  long sum(Path file) {
    return read(file, vector -> sum((LongVector) vector));
  }

  @Override
  long length(Path file) {
    return read(file, vector -> length((BytesVector) vector));
  }

  private long read(Path path, ToLongFunction<FlatVector> totalOfBatch) {
    long total = 0;
    try (ParquetFile file = ParquetFile.open(path);
        BatchStream batches = file.select(column).batches()) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        scratch.reset();
        total += totalOfBatch.applyAsLong(batch.column(0).flatten(scratch));
      }
    }
    return total;
  }

  private static long sum(LongVector vector) {
    long sum = 0;
    for (int row = 0; row < vector.size(); row++) {
      sum += vector.isNull(row) ? 0 : vector.values()[row];
    }
    return sum;
  }

  private static long length(BytesVector vector) {
    long length = 0;
    for (int row = 0; row < vector.size(); row++) {
      length += vector.isNull(row) ? 0 : vector.lengths()[row];
    }
    return length;
  }
}
