package dev.parquetjdbc.benchmarks.micro;

import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.Validity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.ToLongFunction;
import org.openjdk.jmh.annotations.TearDown;

/** Hardwood's column reader, with its default pool of threads. */
public class HardwoodReader extends ReaderBenchmark {
  private final HardwoodContext context = HardwoodContext.create();

  @Override
  long sum(Path file) throws IOException {
    return read(file, HardwoodReader::sumOfBatch);
  }

  @Override
  long length(Path file) throws IOException {
    return read(file, HardwoodReader::lengthOfBatch);
  }

  @TearDown
  public void close() {
    context.close();
  }

  private long read(Path file, ToLongFunction<ColumnReader> totalOfBatch) throws IOException {
    long total = 0;
    try (ParquetFileReader reader = ParquetFileReader.open(InputFile.of(file), context);
        ColumnReader batches = reader.columnReader(column)) {
      while (batches.nextBatch()) {
        total += totalOfBatch.applyAsLong(batches);
      }
    }
    return total;
  }

  private static long sumOfBatch(ColumnReader batch) {
    long[] values = batch.getLongs();
    Validity validity = batch.getLeafValidity();
    int count = batch.getValueCount();
    long sum = 0;
    for (int row = 0; row < count; row++) {
      sum += validity.isNull(row) ? 0 : values[row];
    }
    return sum;
  }

  private static long lengthOfBatch(ColumnReader batch) {
    int[] offsets = batch.getBinaryOffsets();
    Validity validity = batch.getLeafValidity();
    int count = batch.getValueCount();
    long length = 0;
    for (int row = 0; row < count; row++) {
      length += validity.isNull(row) ? 0 : offsets[row + 1] - offsets[row];
    }
    return length;
  }
}
