package dev.parquetjdbc.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parquetjdbc.adapter.settings.ReadOptions;
import dev.parquetjdbc.adapter.settings.Settings;
import dev.parquetjdbc.adapter.storage.LocalPath;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetUrlTest {
  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @CsvSource({
    "/data, /data",
    "data/sales, data/sales",
    "/my data/50%25 off, /my data/50%25 off",
    "/data?threads=2, /data",
    "C:\\data, C:\\data",
    "file:/data, /data",
    "file:///my%20data/what%3F?threads=2, /my data/what?",
    "FILE://localhost/a b+c, /a b+c",
    "/odd://name, /odd:/name"
  })
  void findsTheLocation(String location, String path) {
    assertThat(ParquetUrl.location("jdbc:parquet:" + location))
        .isEqualTo(new LocalPath(Path.of(path)));
  }

  @Test
  void aTildeIsTheHomeFolderOnlyOnItsOwn() {
    Path home = Path.of(System.getProperty("user.home"));

    assertThat(ParquetUrl.location("jdbc:parquet:~")).isEqualTo(new LocalPath(home));
    assertThat(ParquetUrl.location("jdbc:parquet:~/data"))
        .isEqualTo(new LocalPath(home.resolve("data")));
    assertThat(ParquetUrl.location("jdbc:parquet:~data"))
        .isEqualTo(new LocalPath(Path.of("~data")));
  }

  @ParameterizedTest
  @CsvSource({
    "'', must name a folder",
    "?threads=1, must name a folder",
    "s3:///x, no valid host",
    "file:, no local path",
    "file:/a%00, not a path"
  })
  void saysWhatIsWrongWithALocation(String location, String message) {
    assertThatThrownBy(() -> ParquetUrl.location("jdbc:parquet:" + location))
        .isInstanceOf(FaultException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theUrlOverridesPropertiesAndCredentialsAreIgnored() {
    Properties defaults = new Properties();
    defaults.setProperty("nested", "json");
    Properties given = new Properties(defaults);
    given.putAll(Map.of("THREADS", "8", "batchSize", 10, "user", "a", "password", "b"));

    Settings settings =
        ParquetUrl.settings(
            "jdbc:parquet:/d?threads=3&timeZone=+01:00&listSeparator=%26%&readOnly&", given);

    assertThat(settings.threads()).isEqualTo(3);
    assertThat(settings.batchSize()).isEqualTo(10);
    assertThat(settings.readOnly()).isTrue();
    assertThat(settings.read().nested()).isEqualTo(ReadOptions.Nested.JSON);
    assertThat(settings.read().timeZone()).isEqualTo(ZoneOffset.ofHours(1));
    assertThat(settings.read().listSeparator()).isEqualTo("&%");
  }

  @Test
  void anyTextGivesSettingsOrAConnectionFault() {
    Random random = new Random(1);
    int accepted = 0;
    for (int i = 0; i < 20_000; i++) {
      String url = "jdbc:parquet:" + noise(random);
      try {
        if (ParquetUrl.settings(url, null).root() instanceof LocalPath local) {
          assertThat(local.path()).isAbsolute();
        }
        accepted++;
      } catch (FaultException e) {
        assertThat(e.fault()).as(url).isEqualTo(Fault.CANNOT_CONNECT);
      }
    }
    assertThat(accepted).isBetween(1000, 19_000);
  }

  @Test
  void anyEncodedValueArrivesIntact() {
    Random random = new Random(2);
    for (int i = 0; i < 2000; i++) {
      String value = noise(random);
      String url =
          "jdbc:parquet:/d?listSeparator=" + URLEncoder.encode(value, UTF_8).replace("+", "%20");

      assertThat(ParquetUrl.settings(url, null).read().listSeparator()).isEqualTo(value);
    }
  }

  private static String noise(Random random) {
    String[] pieces =
        "/,//,\\,\\\\?\\,?,?,&,=,%,%2,%ff,%00,~,file:,://,C:, ,\0,é,😀,+,-1,9999999999999999999,1.5gb,..,a,?threads=,&timeZone=,?memoryLimit=,?allowPaths=,?tempDirectory="
            .split(",", -1);
    return random
        .ints(random.nextInt(8), 0, pieces.length)
        .mapToObj(i -> pieces[i])
        .collect(joining());
  }
}
