package dev.parquetjdbc.benchmarks.race;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.benchmarks.data.DuckDb;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class AnswersTest {
  @Test
  void numbersOfDifferentTypesMayMatch() throws SQLException {
    assertThat(difference(Reading.ROWS, "1, 1 / 3, [1e0 + 1e-12]", "1.00, 0.333333, [1e0]"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "9007199254740993 | 9007199254740992",
        "1e0 | 1e0 + 1e-7",
        "'inf'::DOUBLE | 1e0",
        "NULL | 'NULL'",
        "{'a': [1, 2]} | {'a': [1]}",
        "unnest([1, 2]) | unnest([2, 1])",
        "unnest([1, 2]) | 1"
      })
  void differentRowsAreWrong(String expected, String actual) throws SQLException {
    assertThat(difference(Reading.ROWS, expected, actual)).isPresent();
  }

  @Test
  void typedDigestHashesNullAlikeWhateverTheGetterReturns() throws SQLException {
    assertThat(difference(Reading.TYPED, "NULL::DOUBLE", "NULL::BIGINT")).isEmpty();
    assertThat(difference(Reading.TYPED, "NULL::DOUBLE", "'nan'::DOUBLE")).isPresent();
    assertThat(difference(Reading.TYPED, "NULL::BIGINT", "0")).isPresent();
  }

  @Test
  void tiesAreBrokenInTheOutermostOrder() throws SQLException {
    Trial trial =
        new Trial("t", Reading.ROWS_WITH_TIES, "SELECT * FROM (SELECT 1, 2 ORDER BY 1) LIMIT 5");
    try (Connection duckDb = DuckDb.connect()) {
      assertThat(trial.withOneRightOrder(duckDb).sql()).endsWith(") ORDER BY 1, 2 LIMIT 5");
    }
  }

  private static Optional<String> difference(Reading reading, String expected, String actual)
      throws SQLException {
    try (Connection duckDb = DuckDb.connect()) {
      return Answers.difference(
          reading.execute(duckDb, "SELECT " + expected, 0),
          reading.execute(duckDb, "SELECT " + actual, 0));
    }
  }
}
