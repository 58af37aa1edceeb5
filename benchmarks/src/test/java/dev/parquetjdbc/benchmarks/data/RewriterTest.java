package dev.parquetjdbc.benchmarks.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class RewriterTest {
  @TempDir Path from;
  @TempDir Path to;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "SMALL_PAGES | count(*) = 0 FROM (FROM $OLD EXCEPT FROM $NEW)",
        "LARGE_GROUPS | count(*) = 0 FROM (FROM $OLD EXCEPT FROM $NEW)",
        "DOUBLE_INT96 | count(*) = 0 FROM (FROM $OLD EXCEPT FROM $NEW)",
        "DOUBLE_INT96 | count(*) = 2 FROM parquet_schema($NEW) WHERE type IN ('INT96', 'DOUBLE')",
        "NULLS | count(id) = 5000 AND count(price) BETWEEN 2300 AND 2700 AND count(price + len(tags)) < 1500 FROM $NEW"
      })
  void layoutChangesOnlyWhatItSays(Layout layout, String check) throws IOException, SQLException {
    try (Connection connection = DuckDb.connect();
        Statement duckDb = connection.createStatement()) {
      String original = "'" + DuckDb.escape(from.resolve("t.parquet")) + "'";
      duckDb.execute(
          """
          COPY (SELECT i AS id, (i / 4)::DECIMAL(9, 2) AS price, [i, 1] AS tags,
            TIMESTAMP '1969-12-01' + to_microseconds(i * 987654321) AS ts FROM range(5000) t(i)) TO
          """
              + original);

      new Rewriter(duckDb, layout).rewrite(from, to);

      String copy = "'" + DuckDb.escape(to.resolve("t.parquet")) + "'";
      try (ResultSet holds =
          duckDb.executeQuery("SELECT " + check.replace("$OLD", original).replace("$NEW", copy))) {
        assertThat(holds.next() && holds.getBoolean(1)).isTrue();
      }
    }
  }
}
