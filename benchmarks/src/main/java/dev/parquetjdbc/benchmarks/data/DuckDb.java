package dev.parquetjdbc.benchmarks.data;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/** The rival, which also writes the data sets. */
public final class DuckDb {
  private DuckDb() {}

  /** An empty database that streams its results. */
  public static Connection connect() throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("jdbc_stream_results", "true");
    properties.setProperty("autoinstall_known_extensions", "false");
    properties.setProperty("temp_directory", Cache.FOLDER.resolve("duckdb-spill").toString());
    return new DuckDBDriver().connect("jdbc:duckdb:", properties);
  }

  /** A path as it is written between single quotes. */
  public static String escape(Path path) {
    return path.toString().replace("'", "''");
  }
}
