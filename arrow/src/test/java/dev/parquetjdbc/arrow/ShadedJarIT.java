package dev.parquetjdbc.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.ParquetDriver;
import dev.parquetjdbc.vectors.DataType;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The build runs this once for each shaded jar, with that jar as the only driver. */
class ShadedJarIT extends ExportFixture {
  @Test
  void exportsEveryTypeFromTheShadedDriver() throws Exception {
    assertThat(
            Path.of(
                ParquetDriver.class.getProtectionDomain().getCodeSource().getLocation().toURI()))
        .isEqualTo(Path.of(System.getProperty("shaded.jar")).toRealPath());
    assertThat(DataType.class.getProtectionDomain().getCodeSource())
        .isEqualTo(ParquetDriver.class.getProtectionDomain().getCodeSource());

    assertExportsLikeGetters(export, "SELECT *, NULL FROM everything");
  }
}
