package dev.parquetjdbc.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.lake.delta.KernelTable;
import dev.parquetjdbc.lake.iceberg.IcebergSample;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the larger jar, copied away from the build, in other JVMs. */
class LakeJarIT {
  @TempDir static Path away;
  private static String jar;
  private static Path delta;
  private static Path iceberg;

  @BeforeAll
  static void copyAway() throws IOException {
    jar =
        Files.copy(Path.of(System.getProperty("shaded.jar")), away.resolve("the driver.jar"))
            .toString();
    try (InputStream host = Host.class.getResourceAsStream("Host.class")) {
      Path classes = Files.createDirectories(away.resolve("host/dev/parquetjdbc/lake"));
      Files.copy(host, classes.resolve("Host.class"));
    }
    delta = away.resolve("delta/t");
    KernelTable table =
        KernelTable.create(delta, new StructType().add("id", LongType.LONG), Map.of());
    table.insert("{'id': 1}");
    table.insert("{'id': 2}", "{'id': 3}");
    table.checkpoint(2);
    table.removeFileOf(1);
    iceberg = away.resolve("iceberg/t");
    IcebergSample.write(iceberg);
  }

  /** The lines that the JVM prints on either stream. It is given no AWS settings of the user's. */
  private static List<String> java(String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:SoftRefLRUPolicyMSPerMB=0"));
    command.addAll(List.of(arguments));
    Path output = Files.createTempFile(away, "output", ".txt");
    ProcessBuilder builder = new ProcessBuilder(command).directory(away.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
    builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    builder.environment().put("AWS_CONFIG_FILE", away.resolve("none").toString());
    builder.environment().put("AWS_SHARED_CREDENTIALS_FILE", away.resolve("none").toString());
    Process process = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    return Files.readAllLines(output);
  }

  private static List<String> host(String location) throws Exception {
    return java("-cp", "host", Host.class.getName(), jar, "jdbc:parquet:" + location);
  }

  @Test
  void holdsNothingThatCouldClashButJniClasses() throws IOException {
    String own =
        "(dev/parquetjdbc|com/github/luben|org/jline/nativ|darwin|linux|win)/.*"
            + "|META-INF/(licenses/|parquet-jdbc/|services/dev\\.parquetjdbc\\.).*";
    try (ZipFile zip = new ZipFile(jar)) {
      List<String> files =
          zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName).toList();

      assertThat(files)
          .filteredOn(name -> !name.matches(own))
          .containsExactlyInAnyOrder(
              "META-INF/MANIFEST.MF",
              "META-INF/LICENSE",
              "META-INF/NOTICE",
              "META-INF/services/java.sql.Driver");
      assertThat(files).noneMatch(name -> name.matches(".*org/apache/(hadoop|parquet)/.*"));
      assertThat(
              new String(zip.getInputStream(zip.getEntry("META-INF/NOTICE")).readAllBytes(), UTF_8))
          .startsWith("Parquet JDBC");
    }
  }

  @Test
  void isExecutable() throws Exception {
    assertThat(java("-jar", jar, "delta", "-o", "csv", "SELECT id FROM t FOR VERSION AS OF 1"))
        .containsExactly("id", "1");
  }

  @Test
  void readsDeltaAndLeavesNothingBehind() throws Exception {
    assertThat(host(delta.toString())).containsExactly("5", "threads: []", "collected: true");
  }

  @Test
  void readsIcebergAndLeavesNoThread() throws Exception {
    assertThat(host(iceberg.toString())).startsWith("40", "threads: []");
  }
}
