package dev.parquetjdbc.lake.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The habits of common servers, and the names that people give their files. */
class OrdinaryServersTest {
  private static final String SUM = "SELECT sum(v) FROM t";

  @TempDir Path folder;

  private static boolean dated(HttpExchange exchange, Instant modified) {
    exchange
        .getResponseHeaders()
        .add(
            "Last-Modified",
            DateTimeFormatter.RFC_1123_DATE_TIME.format(modified.atZone(ZoneOffset.UTC)));
    return false;
  }

  /** Tags every version alike, as nginx does those of one length and one second. */
  private static boolean tagBySecond(WebServer server, HttpExchange exchange, Instant modified) {
    server.tags = hash -> "\"%x-3e8\"".formatted(modified.getEpochSecond());
    return dated(exchange, modified);
  }

  @Test
  void aTagMadeOfTheTimeDoesNotHideAChangeWithinItsSecond() throws Exception {
    byte[] second = Sql.constant(folder, 2);
    try (WebServer server = new WebServer()) {
      server.files.put("/t.parquet", Sql.constant(folder, 1));
      try (Connection connection = Sql.connect(server.url("/t.parquet"))) {
        server.interceptor = exchange -> tagBySecond(server, exchange, Instant.now());
        for (int run = 0; run < 2; run++) {
          assertThat(Sql.rows(connection, "SELECT max(v), sum(v) FROM t")).containsExactly("1|100");
        }
        server.files.put("/t.parquet", second);

        assertThat(Sql.rows(connection, "SELECT max(v), sum(v) FROM t")).containsExactly("2|200");
      }
    }
  }

  @Test
  void aLargeFileThatWasJustPublishedIsStillReadByRanges() throws Exception {
    byte[] file = Sql.write(folder, "t.parquet", "SELECT hash(range) AS v FROM range(400000)", "");
    try (WebServer server = new WebServer()) {
      server.files.put("/t.parquet", file);
      try (Connection connection = Sql.connect(server.url("/t.parquet?networkTimeout=1"))) {
        Instant published = Instant.now();
        server.interceptor = exchange -> tagBySecond(server, exchange, published);

        assertThat(Sql.rows(connection, "SELECT count(*) FROM t")).containsExactly("400000");
        assertThat(server.bytesSent.get()).isLessThan(file.length / 10);
      }
    }
  }

  @Test
  void aDownloadIsRenewedWhenOnlyTheLengthShowsTheChange() throws Exception {
    try (WebServer server = new WebServer()) {
      server.offersRanges = false;
      server.tags = hash -> null;
      server.interceptor = exchange -> dated(exchange, Instant.EPOCH);
      server.files.put("/t.parquet", Sql.constant(folder, 1));
      try (Connection connection = Sql.connect(server.url("/t.parquet"))) {
        assertThat(Sql.rows(connection, SUM)).containsExactly("100");
        server.files.put("/t.parquet", Sql.write(folder, "t.parquet", "SELECT 7 AS v", ""));

        assertThat(Sql.rows(connection, SUM)).containsExactly("7");
      }
    }
  }

  @Test
  void aFileWithNoVersionIsDownloadedOnceForAStatement() throws Exception {
    try (WebServer server = new WebServer()) {
      server.offersRanges = false;
      server.tags = hash -> null;
      server.files.put("/t.parquet", Sql.constant(folder, 1));
      try (Connection connection = Sql.connect(server.url("/t.parquet"))) {
        server.resetCounts();

        assertThat(Sql.rows(connection, SUM + " WHERE v IN (FROM t)")).containsExactly("100");
        assertThat(server.requests).hasSize(1);
      }
    }
  }

  @Test
  void urlsThatDifferOnlyInTheirQueriesAreDifferentFiles() throws Exception {
    Map<String, byte[]> byQuery =
        Map.of("id=1", Sql.constant(folder, 1), "id=2", Sql.constant(folder, 2));
    try (WebServer server = new WebServer()) {
      server.interceptor =
          exchange -> {
            byte[] file = byQuery.get(String.valueOf(exchange.getRequestURI().getQuery()));
            return file == null
                ? WebServer.answer(exchange, 403)
                : WebServer.answer(exchange, 200, file);
          };
      String url = server.url("/t.parquet");
      try (Connection connection = Sql.connect(url + "?id=1")) {
        assertThat(
                Sql.rows(
                    connection,
                    "SELECT sum(v) FROM read_parquet(['%s?id=1', '%s?id=2'])".formatted(url, url)))
            .containsExactly("300");
        assertThat(Sql.rows(connection, "SELECT sum(v) FROM 't.parquet'")).containsExactly("100");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b", "a+b", "100%", "a%20b", "blåbær 表😀", "a#b", "12:30"})
  void anS3KeyIsTakenAsItIs(String name) throws Exception {
    try (FakeS3 s3 = new FakeS3()) {
      s3.files.put("/lake/%s/%s.parquet".formatted(name, name), Sql.constant(folder, 1));
      try (Connection connection = Sql.connect(s3.location("lake/" + name))) {
        for (String table :
            List.of("\"%s\"", "'%s.parquet'", "'%s*'", "'s3://lake/%s/*.parquet'")) {
          assertThat(
                  Sql.rows(connection, "SELECT sum(v), min(_file) FROM " + table.formatted(name)))
              .containsExactly("100|" + name + ".parquet");
        }
      }
    }
  }

  @Test
  void aStoreWithoutTagsIsHeldToTheObjectsDate() throws Exception {
    byte[] second = Sql.constant(folder, 2);
    try (FakeS3 s3 = new FakeS3()) {
      s3.tags = hash -> null;
      s3.policy = (keyId, target) -> !target.startsWith("list ");
      s3.files.put("/lake/t.parquet", Sql.constant(folder, 1));
      s3.interceptor =
          exchange -> {
            boolean isLater = WebServer.wantsData(exchange);
            if (isLater) {
              s3.files.put("/lake/t.parquet", second);
            }
            return dated(
                exchange, Instant.parse(isLater ? "2020-02-22T00:00:00Z" : "2020-01-11T00:00:00Z"));
          };

      assertThatThrownBy(() -> s3.rows("lake/t.parquet", SUM)).hasMessageContaining("was changed");
    }
  }

  @Test
  void anObjectWithNoExtensionThatIsReplacedAfterTheListingIsNotLeftOut() throws Exception {
    byte[] replacement = Sql.constant(folder, 2);
    try (FakeS3 s3 = new FakeS3()) {
      s3.files.put("/lake/t/day1", Sql.constant(folder, 1));
      s3.files.put("/lake/t/day2", Sql.constant(folder, 1));
      s3.interceptor =
          exchange -> {
            if (WebServer.wantsData(exchange)) {
              s3.files.put("/lake/t/day2", replacement);
            }
            return false;
          };

      assertThat(s3.rows("lake", SUM)).containsExactly("300");
    }
  }
}
