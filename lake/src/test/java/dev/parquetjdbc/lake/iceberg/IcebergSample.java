package dev.parquetjdbc.lake.iceberg;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/** A table for the tests of other packages. */
public final class IcebergSample {
  private IcebergSample() {}

  /** Writes the ids 10, 20 and 30 to a partition, and deletes 20 by a vector. */
  public static void write(Path folder) throws IOException {
    Schema schema =
        new Schema(
            Types.NestedField.optional(1, "id", Types.LongType.get()),
            Types.NestedField.optional(2, "part", Types.StringType.get()));
    PartitionSpec spec = PartitionSpec.builderFor(schema).identity("part").build();
    WrittenTable table = WrittenTable.create(folder, schema, spec, 3);
    List<DataFile> files =
        table.append(table.row(10L, "a"), table.row(20L, "a"), table.row(30L, "a"));
    table.commit(table.deletionVectors(files, 1).toArray(DeleteFile[]::new));
  }
}
