package dev.parquetjdbc.lake.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which URLs a connection may read, and that their secrets are never shown. */
class HttpAccessTest {
  private static final String SIGNED = "/pub/t.parquet?Expires=9&Signature=s3cr3t%2F%2B/sig";

  @TempDir Path folder;
  private WebServer server;

  @BeforeEach
  void serve() throws Exception {
    server = new WebServer();
    server.files.put("/pub/t.parquet", Sql.constant(folder, 1));
    server.files.put("/pub/a b/é.parquet", Sql.constant(folder, 2));
    server.files.put("/public/t.parquet", Sql.constant(folder, 3));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private List<String> sum(String url) throws SQLException {
    return Sql.rows(
        folder + "?allowPaths=" + server.url("/pub/"),
        "SELECT sum(v) FROM read_parquet('" + url + "')");
  }

  private String withLogin(String path) {
    return server.url(path).replace("//", "//ann:s3cr3t%40@");
  }

  private void requireLogin() {
    String expected = "Basic " + Base64.getEncoder().encodeToString("ann:s3cr3t@".getBytes(UTF_8));
    server.interceptor =
        exchange ->
            !WebServer.header(exchange, "Authorization").equals(expected)
                && WebServer.answer(exchange, 401);
  }

  @Test
  void sqlReadsWhatAllowPathsPermits() throws SQLException {
    assertThat(sum(server.url("/pub/t.parquet"))).containsExactly("100");
    assertThat(sum(server.url("/pub/a b/é.parquet"))).containsExactly("200");
    assertThat(sum(server.url("/pub/a%20b/%C3%A9.parquet"))).containsExactly("200");
    assertThatThrownBy(() -> Sql.rows(folder, "FROM '" + server.url("/pub/t.parquet") + "'"))
        .hasMessageContaining("allowPaths");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/public/t.parquet",
        "/pub/../public/t.parquet",
        "/pub/%2e%2E/public/t.parquet",
        "/pub/..%2fpublic/t.parquet",
        "/pub/..\\public/t.parquet",
        "/pub/%252e%252e/public/t.parquet",
        "/pub/..;/public/t.parquet",
        "/pub/%ff/%2e%2e/%2e%2e/public/t.parquet",
        "/public/t.parquet?/pub/",
        "/public/t.parquet#/../../pub/t.parquet"
      })
  void noSpellingLeavesTheAllowedPlace(String path) {
    assertThatThrownBy(() -> sum(server.url(path)))
        .hasFieldOrPropertyWithValue("SQLState", "42501");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void anotherServerIsNotAllowedEvenBehindTheAllowedOnesName() throws IOException {
    try (WebServer other = new WebServer()) {
      String disguised = other.url("/pub/t.parquet").replace("http://", server.url("@"));

      assertThatThrownBy(() -> sum(disguised)).hasMessageContaining("allowPaths");
      assertThat(other.requests).isEmpty();
    }
  }

  @Test
  void redirectsAreFollowedOnlyInsideWhatIsAllowed() throws Exception {
    try (WebServer other = new WebServer()) {
      Map<String, String> targets =
          Map.of(
              "/pub/in",
              "t.parquet",
              "/pub/up",
              "../public/t.parquet?token=s3cr3t",
              "/pub/away",
              other.url("/pub/t.parquet"),
              "/pub/file",
              "file:///t.parquet",
              "/pub/loop",
              "/pub/loop");
      server.interceptor =
          exchange -> {
            String target = targets.get(exchange.getRequestURI().getPath());
            return target != null && WebServer.redirect(exchange, target);
          };

      assertThat(sum(server.url("/pub/in"))).containsExactly("100");
      assertThatThrownBy(() -> sum(server.url("/pub/up")))
          .hasMessageContaining("/public/t.parquet, which is not allowed");
      assertThatThrownBy(() -> sum(server.url("/pub/away"))).hasMessageContaining("allowPaths");
      assertThatThrownBy(() -> sum(server.url("/pub/file")))
          .hasMessageContaining("no valid HTTP URL");
      assertThatThrownBy(() -> sum(server.url("/pub/loop")))
          .hasMessageContaining("more than 10 times");
      assertThat(other.requests).isEmpty();
      assertThat(server.requests).noneMatch(request -> request.contains("public"));
    }
  }

  @Test
  void httpsNeedsACertificateThatTheJvmTrusts() throws Exception {
    Certificate certificate = Certificate.createIn(folder);
    try (WebServer secure = WebServer.secure(certificate.context())) {
      secure.files.putAll(server.files);
      String url = secure.url("/pub/t.parquet");

      assertThatThrownBy(() -> Sql.connect(url)).hasMessageContaining("is not trusted");
      assertThat(certificate.whileTheJvmTrustsIt(() -> Sql.rows(url, "SELECT sum(v) FROM t")))
          .containsExactly("100");
    }
  }

  @Test
  void aLastSlashIsPartOfAFilesUrl() throws SQLException {
    server.files.put("/pub/export/", server.files.get("/pub/t.parquet"));

    assertThat(Sql.rows(server.url("/pub/export/"), "SELECT sum(v) FROM \"export\""))
        .containsExactly("100");
    assertThat(sum(server.url("/pub/export/"))).containsExactly("100");
  }

  @Test
  void aLoginDoesNotFollowARedirectToAnotherServer() throws Exception {
    try (WebServer other = new WebServer()) {
      other.files.putAll(server.files);
      other.interceptor =
          exchange ->
              !WebServer.header(exchange, "Authorization").isEmpty()
                  && WebServer.answer(exchange, 400);
      server.interceptor = exchange -> WebServer.redirect(exchange, other.url("/pub/t.parquet"));

      assertThat(
              Sql.rows(withLogin("/t.parquet?allowPaths=") + other.url(""), "SELECT sum(v) FROM t"))
          .containsExactly("100");
    }
  }

  @Test
  void aSignedQueryGoesToTheServerAndPropertiesDoNot() throws SQLException {
    try (Connection connection = Sql.connect(server.url(SIGNED + "&threads=1"))) {
      assertThat(Sql.tables(connection)).containsExactly("main.t");
      assertThat(Sql.rows(connection, "SELECT DISTINCT v, _file FROM t"))
          .containsExactly("1|t.parquet");
      assertThat(connection.getMetaData().getURL())
          .isEqualTo("jdbc:parquet:" + server.url("/pub/t.parquet?threads=1"));
    }
    assertThat(server.requests).allMatch(request -> request.startsWith("GET " + SIGNED + " "));
  }

  @Test
  void theLoginOfAnAllowedPlaceServesUrlsThatHaveNone() throws SQLException {
    requireLogin();
    try (Connection connection =
        Sql.connect(folder + "?allowPaths=" + withLogin("/pub").replace("%", "%25"))) {
      assertThat(Sql.rows(connection, "SELECT sum(v) FROM '" + server.url("/pub/t.parquet") + "'"))
          .containsExactly("100");
      assertThat(connection.getMetaData().getURL()).endsWith("?allowPaths=" + server.url("/pub"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT _file FROM read_parquet('$')", "EXPLAIN SELECT * FROM read_parquet('$')",
            "EXPLAIN ANALYZE FROM '$'",
        "FROM parquet_files('$')", "FROM parquet_metadata('$')", "DESCRIBE FROM '$'"
      })
  void resultsAndPlansShowNoSecret(String sql) throws SQLException {
    List<String> rows =
        Sql.rows(folder + "?allowPaths=" + server.url("/pub"), sql.replace("$", withLogin(SIGNED)));

    assertThat(rows.toString()).doesNotContain("s3cr3t", "sig");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT nothing FROM '$'",
        "SELECT x.v FROM '$'",
        "FROM read_parquet('x' , 1 '$')",
        "FROM \"$\"",
        "FROM '$' '",
        "COPY (SELECT 1) TO '$'",
        "FROM nothing('$')"
      })
  void errorsInSqlShowNoSecret(String sql) {
    Throwable failure =
        catchThrowable(
            () ->
                Sql.rows(
                    folder + "?allowPaths=" + server.url("/pub"),
                    sql.replace("$", withLogin(SIGNED))));

    assertThat(Sql.everythingIn(failure)).doesNotContain("s3cr3t");
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 302, 400, 403, 404, 503})
  void errorsOfServersShowNoSecret(int status) {
    server.interceptor =
        exchange ->
            WebServer.answer(exchange, status, exchange.getRequestURI().toString().getBytes(UTF_8));

    Throwable asLocation =
        catchThrowable(() -> Sql.rows(withLogin(SIGNED + "&networkRetries=0"), "FROM t"));
    Throwable inSql =
        catchThrowable(
            () ->
                Sql.rows(
                    folder + "?networkRetries=0&allowPaths=" + server.url(""),
                    "FROM '" + withLogin(SIGNED) + "'"));

    assertThat(List.of(Sql.everythingIn(asLocation), Sql.everythingIn(inSql)))
        .allSatisfy(text -> assertThat(text).contains("/pub/t.parquet").doesNotContain("s3cr3t"));
  }

  @Test
  void whatOneConnectionHasReadIsNotServedToAnother() throws SQLException {
    requireLogin();
    String sql = "SELECT sum(v) FROM '" + server.url("/pub/t.parquet") + "'";
    try (Connection owner = Sql.connect(withLogin("/pub/t.parquet"))) {
      for (int run = 0; run < 3; run++) {
        assertThat(Sql.rows(owner, sql)).containsExactly("100");
      }

      assertThatThrownBy(() -> Sql.rows(folder + "?allowPaths=" + server.url(""), sql))
          .hasMessageContaining("HTTP 401");
    }
  }

  @Test
  void aRemoteFileCanBeCopiedToAnAllowedFolderButNotWritten() throws SQLException {
    try (Connection connection = Sql.connect(server.url("/pub/t.parquet?allowPaths=" + folder))) {
      Sql.rows(connection, "COPY t TO '" + folder.resolve("copy.parquet") + "'");

      assertThat(Sql.rows(folder, "SELECT sum(v) FROM \"copy\"")).containsExactly("100");
      assertThatThrownBy(() -> Sql.rows(connection, "INSERT INTO t VALUES (1)"))
          .hasMessageContaining("read-only");
    }
  }
}
