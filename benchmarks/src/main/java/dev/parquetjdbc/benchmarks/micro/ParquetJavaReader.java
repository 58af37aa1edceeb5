package dev.parquetjdbc.benchmarks.micro;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.ToLongFunction;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.MessageType;

/** parquet-java's column readers, which assemble no records, on one thread. */
public class ParquetJavaReader extends ReaderBenchmark {
  /** Built once, since it parses Hadoop's configuration. */
  private final ParquetReadOptions options = ParquetReadOptions.builder().build();

  @Override
  long sum(Path file) throws IOException {
    return read(file, ColumnReader::getLong);
  }

  @Override
  long length(Path file) throws IOException {
    return read(file, values -> values.getBinary().length());
  }

  private long read(Path file, ToLongFunction<ColumnReader> value) throws IOException {
    long total = 0;
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
      MessageType schema =
          new MessageType("one", reader.getFileMetaData().getSchema().getType(column));
      reader.setRequestedSchema(schema);
      ColumnDescriptor descriptor = schema.getColumns().get(0);
      GroupConverter converter = new DummyRecordConverter(schema).getRootConverter();
      String writer = reader.getFileMetaData().getCreatedBy();
      for (PageReadStore pages = reader.readNextRowGroup();
          pages != null;
          pages = reader.readNextRowGroup()) {
        ColumnReader values =
            new ColumnReadStoreImpl(pages, converter, schema, writer).getColumnReader(descriptor);
        for (long row = pages.getRowCount(); row > 0; row--) {
          if (values.getCurrentDefinitionLevel() == descriptor.getMaxDefinitionLevel()) {
            total += value.applyAsLong(values);
          }
          values.consume();
        }
      }
    }
    return total;
  }
}
