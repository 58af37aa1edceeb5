package dev.parquetjdbc.benchmarks.micro;

import dev.parquetjdbc.benchmarks.data.Datasets;
import dev.parquetjdbc.benchmarks.data.DuckDb;
import dev.parquetjdbc.benchmarks.data.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * The time for a library to open TPC-H's lineitem and total one column: its values, or the lengths
 * of its strings. Every total is checked against DuckDB's.
 */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public abstract class ReaderBenchmark extends Defaults {
  @Param({"l_orderkey", "l_suppkey", "l_shipmode", "l_comment"})
  public String column;

  @Param("1")
  public double scale;

  @Param("DUCKDB")
  public Layout layout;

  private Path file;
  private long expected;

  /** The sum of an INT64 column. */
  abstract long sum(Path file) throws IOException;

  /** The bytes in a string column. */
  abstract long length(Path file) throws IOException;

  @Setup
  public void prepare() throws IOException, SQLException {
    file = Datasets.folder("tpch", scale, layout).resolve("lineitem/part-0.parquet");
    String sql =
        "SELECT sum(%s) FROM '%s'"
            .formatted(isKey() ? column : "strlen(" + column + ")", DuckDb.escape(file));
    try (Connection duckDb = DuckDb.connect();
        Statement statement = duckDb.createStatement();
        ResultSet total = statement.executeQuery(sql)) {
      total.next();
      expected = total.getLong(1);
    }
  }

  @Benchmark
  public long total() throws IOException {
    long total = isKey() ? sum(file) : length(file);
    if (total != expected) {
      throw new IllegalStateException("The total is " + total + ", but DuckDB's is " + expected);
    }
    return total;
  }

  private boolean isKey() {
    return column.endsWith("key");
  }
}
