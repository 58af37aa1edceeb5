package dev.parquetjdbc.replay;

import static dev.parquetjdbc.Samples.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.Samples;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Types;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

/** The metadata calls of Tableau's generic JDBC connector. The script tableau.sql has its SQL. */
class TableauTest {
  @TempDir Path folder;

  /** Tableau picks a customisation by the URL's subprotocol. */
  private static String url(Path location) throws Exception {
    InputSource customisation =
        new InputSource(Path.of("../docs/clients/parquet.tdc").toUri().toString());
    return "jdbc:"
        + XPathFactory.newInstance().newXPath().evaluate("//driver/@name", customisation)
        + ":"
        + location;
  }

  @Test
  void enumeratesSchemasTablesAndColumns() throws Exception {
    Samples.writeNumbers(folder);
    try (Connection connection = DriverManager.getConnection(url(folder), "", "")) {
      DatabaseMetaData database = connection.getMetaData();

      assertThat(database.getDriverName() + " " + database.getDriverVersion())
          .matches("Parquet JDBC [\\d.]+");
      assertThat(lines(database.getCatalogs())).isEmpty();
      assertThat(lines(database.getSchemas(), "TABLE_SCHEM")).containsExactly("main");
      assertThat(
              lines(
                  database.getTables("", "main", null, new String[] {"TABLE", "VIEW"}),
                  "TABLE_NAME"))
          .containsExactly("numbers");
      assertThat(lines(database.getPrimaryKeys("", "main", "numbers"))).isEmpty();
      assertThat(lines(database.getImportedKeys("", "main", "numbers"))).isEmpty();
      assertThat(lines(database.getIndexInfo("", "main", "numbers", true, true))).isEmpty();
      ResultSet columns = database.getColumns("", "main", "numbers", null);
      assertThat(columns.getMetaData().getColumnType(columns.findColumn("DATA_TYPE")))
          .isEqualTo(Types.INTEGER);
      assertThat(lines(columns, "COLUMN_NAME", "TYPE_NAME"))
          .containsExactly("n|BIGINT", "parity|VARCHAR");
    }
  }

  @Test
  void aWrongLocationIsAFailureToConnect() {
    Samples.assertFails("08001", () -> DriverManager.getConnection(url(folder.resolve("missing"))));
  }
}
