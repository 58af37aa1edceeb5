package dev.parquetjdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parquetjdbc.ParquetDriver;
import dev.parquetjdbc.adapter.storage.Url;
import dev.parquetjdbc.vectors.FaultException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Remote locations as text. Nothing here reaches a server. */
class RemoteUrlTest {
  @ParameterizedTest
  @ValueSource(strings = {"s3", "s3a", "ftp", "ftps"})
  void theCoreJarNamesTheOneThatHasThePlugIn(String scheme, @TempDir Path folder)
      throws SQLException {
    String url = scheme + "://127.0.0.1/t.parquet";

    assertThatThrownBy(() -> DriverManager.getConnection("jdbc:parquet:" + url))
        .hasMessageContaining("parquet-jdbc-lake.jar");
    try (Connection connection = DriverManager.getConnection("jdbc:parquet:" + folder)) {
      assertThatThrownBy(() -> connection.createStatement().executeQuery("FROM '" + url + "'"))
          .hasMessageContaining("parquet-jdbc-lake.jar");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "https://Data.example:443/pub/a, https://data.example/pub/, true",
    "https://ann@data.example/pub, https://data.example/pub, true",
    "s3a://bucket/a//b, s3://bucket, true",
    "s3://bucket/a/path=x%2F..%2Fy, s3://bucket/a, true",
    "https://data.example.test/pub/a, https://data.example, false",
    "https://data.example@other.example/pub/a, https://data.example, false",
    "https://other.example#@data.example/, https://data.example, false",
    "https://data.example:444/pub/a, https://data.example, false",
    "http://data.example/pub/a, https://data.example, false",
    "https://data.example/public, https://data.example/pub, false",
    "s3://bucket-2/a, s3://bucket, false"
  })
  void aPlaceHoldsOnlyWhatIsBelowItOnTheSameServer(String url, String place, boolean holds) {
    assertThat(Url.parse(url).startsWith(Url.parse(place))).isEqualTo(holds);
  }

  @ParameterizedTest
  @CsvSource({
    "https://ann:pw@h.example/t?sig=x&threads=2&password=y, https://h.example/t?threads=2",
    "s3://b/p?S3SECRETACCESSKEY=x&s3%53essionToken=y&s3Region=r, s3://b/p?s3Region=r",
    "/data?user=ann&password=pw&readOnly, /data?readOnly",
    "/data?allowPaths=ftp%3A//ann:pw@h.example/d, /data?allowPaths=ftp://h.example/d"
  })
  void theUrlIsShownWithoutItsSecrets(String url, String shown) {
    assertThat(ParquetUrl.withoutSecrets("jdbc:parquet:" + url)).isEqualTo("jdbc:parquet:" + shown);
  }

  @Test
  void propertiesAreDescribedWithoutTheirSecrets() {
    String url = "jdbc:parquet:/d?allowPaths=/e,ftp://ann:s3cr3t@h.example/d&s3SessionToken=s3cr3t";

    assertThat(new ParquetDriver().getPropertyInfo(url, null))
        .extracting(property -> property.value)
        .contains("/e,ftp://h.example/d")
        .noneMatch(value -> value.contains("s3cr3t"));
  }

  @ParameterizedTest
  @CsvSource({"'', bob:jdbc", "ann@, ann:jdbc", "ann:own@, ann:own"})
  void jdbcsLoginFillsInWhatAnFtpUrlLeavesOut(String own, String login) {
    String url = "jdbc:parquet:ftp://" + own + "h.example/t?user=bob&password=jdbc";

    assertThat(((Url) ParquetUrl.settings(url, null).root()).userInfo()).isEqualTo(login);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ftp://ann:s3cr3t/x@h.example/t",
        "ftp://ann:s3cr3t?x@h.example/t",
        "/d?allowPaths=ftp://ann:s3cr3t/x@h.example",
        "/d?s3Endpoint=http://ann:s3cr3t@h.example"
      })
  void aMalformedUrlIsNotQuoted(String url) {
    assertThatThrownBy(() -> ParquetUrl.settings("jdbc:parquet:" + url, null))
        .isInstanceOf(FaultException.class)
        .hasMessageNotContaining("s3cr3t");
  }
}
