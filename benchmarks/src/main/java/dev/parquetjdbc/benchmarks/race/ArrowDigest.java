package dev.parquetjdbc.benchmarks.race;

import java.io.IOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;

/**
 * Sums up Arrow batches, wherever they are cut, at a cost that does not hide the export's: it
 * counts the rows and the nulls, and hashes one row in {@value #STRIDE}.
 */
final class ArrowDigest {
  static final int BATCH_SIZE = 16_384;

  private static final int STRIDE = 1009;

  private long rows;
  private long nulls;
  private long hash;

  /** Exports either contestant's result. */
  static List<?> of(ResultSet results) throws SQLException {
    ArrowDigest digest = new ArrowDigest();
    try (BufferAllocator allocator = new RootAllocator();
        ArrowReader reader = export(results, allocator)) {
      while (reader.loadNextBatch()) {
        digest.add(
            reader.getVectorSchemaRoot().getFieldVectors(),
            reader.getVectorSchemaRoot().getRowCount());
      }
    } catch (IOException | ReflectiveOperationException e) {
      throw new SQLException(e);
    }
    return digest.answer();
  }

  /** Our export is in the driver's class loader, so it is called by name. */
  private static ArrowReader export(ResultSet results, BufferAllocator allocator)
      throws SQLException, ReflectiveOperationException {
    if (results instanceof DuckDBResultSet duckDb) {
      return (ArrowReader) duckDb.arrowExportStream(allocator, BATCH_SIZE);
    }
    Class<?> type =
        results.getClass().getClassLoader().loadClass("dev.parquetjdbc.arrow.ArrowExport");
    Object export = type.getMethod("to", BufferAllocator.class).invoke(null, allocator);
    return (ArrowReader) type.getMethod("open", ResultSet.class).invoke(export, results);
  }

  void add(List<FieldVector> columns, int rowCount) {
    for (FieldVector column : columns) {
      nulls += column.getNullCount();
    }
    for (int row = Math.floorMod(-rows, STRIDE); row < rowCount; row += STRIDE) {
      for (FieldVector column : columns) {
        Object value = column.getObject(row);
        // Iceberg leaves some decimals as their unscaled integers.
        Object plain = value instanceof BigDecimal decimal ? decimal.unscaledValue() : value;
        hash = 31 * hash + String.valueOf(plain).hashCode();
      }
    }
    rows += rowCount;
  }

  List<?> answer() {
    return List.of(List.of(rows, nulls, hash));
  }
}
