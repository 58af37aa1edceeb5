package dev.parquetjdbc.adapter.calcite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parquetjdbc.adapter.catalog.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.*;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ParquetSchemaFactoryTest extends Folders {
  private Path model;

  @BeforeEach
  void writeModel() throws IOException {
    model =
        Files.writeString(
            temporary.resolve("model.json"),
            """
            {"version": "1.0", "defaultSchema": "files", "schemas": [{
              "name": "files", "type": "custom", "factory": "%s", "operand": {"directory": "data"}}]}
            """
                .formatted(ParquetSchemaFactory.class.getName()));
  }

  private List<String> query(String sql) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:calcite:lex=JAVA;model=" + model);
        Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(sql)) {
      List<String> rows = new ArrayList<>();
      while (results.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
          row.add(results.getString(column));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  @Test
  void filtersAndProjectionsReachTheScan() throws Exception {
    write("t/k=1/a.parquet", "range id, 'v' || range AS label, 0 unused FROM range(10)");
    Path damaged =
        write("t/k=2/a.parquet", "range id, 'w' || range AS label, 0 unused FROM range(10)");
    byte[] bytes = Files.readAllBytes(damaged);
    Arrays.fill(bytes, 4, 100, (byte) -1);
    Files.write(damaged, bytes);
    String sql =
        "SELECT label FROM t WHERE k = 1 AND (id IN (2, 3) OR label > 'v8') AND MOD(id, 3) = 0";

    assertThat(query(sql)).containsExactly("v3", "v9");
    assertThat(query("EXPLAIN PLAN FOR " + sql).get(0)).contains("filters=", "projects=");
    assertThat(query("SELECT COUNT(*), SUM(k) FROM t")).containsExactly("20|30");
    assertThatThrownBy(() -> query("SELECT label FROM t")).hasStackTraceContaining("k=2");
  }

  @Test
  void valuesArriveInCalcitesOwnForms() throws SQLException {
    write(
        "exports/things.parquet",
        """
        1::TINYINT tiny, 1.50 price, DATE '2024-02-29' d, TIMESTAMPTZ '2024-01-01 10:00:00.1239+00' ts,
        ['a', 'b'] tags, MAP {'k': 2} m, {'city': 'Oslo', 'zip': 150} address, NULL::DOUBLE missing""");
    write("exports/other.parquet", "1 unrelated");

    assertThat(
            query(
                """
                SELECT tiny + 1, price, d, ts, tags[2], m['k'], t.address.city, missing FROM exports.things t
                WHERE ts = TIMESTAMP '2024-01-01 10:00:00.123' AND d > DATE '2024-01-01' AND missing IS NULL"""))
        .containsExactly("2|1.50|2024-02-29|2024-01-01 10:00:00.123|b|2|Oslo|null");
  }
}
