package dev.parquetjdbc.benchmarks.data;

import static org.apache.iceberg.types.Types.NestedField.optional;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Has Iceberg's own writer, with its defaults, make a table of a Parquet file's rows. */
final class IcebergTable {
  private static final int ROWS_PER_FILE = 1 << 20;

  private IcebergTable() {}

  /** The table names its files by absolute paths, so it is written in place, in one commit. */
  static void createOnce(Path source, Path folder) throws IOException, SQLException {
    HadoopTables tables = new HadoopTables();
    if (tables.exists(folder.toString())) {
      return;
    }
    System.err.println("Generating " + folder);
    try (Connection duckDb = DuckDb.connect();
        Statement statement = duckDb.createStatement();
        ResultSet rows = statement.executeQuery("FROM '" + DuckDb.escape(source) + "'")) {
      Transaction creation =
          tables.newCreateTableTransaction(
              folder.toString(),
              schema(rows.getMetaData()),
              PartitionSpec.unpartitioned(),
              Map.of());
      AppendFiles append = creation.newAppend();
      for (int number = 0; rows.next(); number++) {
        Path file = folder.resolve("data/part-%05d.parquet".formatted(number));
        append.appendFile(write(rows, creation.table(), file));
      }
      append.commit();
      creation.commitTransaction();
    }
  }

  private static Schema schema(ResultSetMetaData columns) throws SQLException {
    List<Types.NestedField> fields = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      fields.add(optional(i, columns.getColumnName(i), type(columns.getColumnTypeName(i))));
    }
    return new Schema(fields);
  }

  private static Type type(String duckDbName) {
    return Types.fromPrimitiveString(
        switch (duckDbName) {
          case "BIGINT" -> "long";
          case "INTEGER" -> "int";
          case "VARCHAR" -> "string";
          default -> duckDbName;
        });
  }

  /** Writes the current row, and those after it that the file has room for. */
  private static DataFile write(ResultSet rows, Table table, Path file)
      throws IOException, SQLException {
    GenericRecord record = GenericRecord.create(table.schema());
    DataWriter<GenericRecord> writer =
        Parquet.writeData(table.io().newOutputFile(file.toString()))
            .forTable(table)
            .createWriterFunc(GenericParquetWriter::create)
            .overwrite()
            .build();
    try (writer) {
      int written = 0;
      do {
        for (int i = 0; i < record.size(); i++) {
          record.set(i, rows.getObject(i + 1));
        }
        writer.write(record);
      } while (++written < ROWS_PER_FILE && rows.next());
    }
    return writer.toDataFile();
  }
}
