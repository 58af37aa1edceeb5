package dev.parquetjdbc.adapter.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathsTest extends Folders {
  private Path secret;

  @BeforeEach
  void writeFiles() {
    write("t/y=2023/a.parquet", "1 id");
    write("t/y=2024/a.parquet", "2 id");
    write("t/y=2024/b [1].parquet", "3 id");
    write("t/_trash/a.parquet", "4 id");
    secret = write("../outside/secret.parquet", "5 id");
  }

  private List<String> read(String... patterns) {
    return rows(call(catalog(), "read_parquet", patterns));
  }

  @Test
  void patternsMatchVisibleFilesAndKeepTheirPartitions() {
    assertThat(read("t/*/a.parquet")).containsExactly("1|2023", "2|2024");
    assertThat(read("**/*.parquet")).containsExactly("1|2023", "2|2024", "3|2024");
    assertThat(read("t/**")).hasSize(3);
    assertThat(read("t/y=202[4]/?.parquet", "t/y=2023")).containsExactly("2|2024", "1|2023");
    assertThat(read("t/y=2024/b [1].parquet")).containsExactly("3|2024");
    assertThat(read("t/_trash/a.parquet")).containsExactly("4");
    assertThatThrownBy(() -> read("t/*.csv")).hasMessageContaining("t/*.csv");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../outside/secret.parquet",
        "t/../../outside/*.parquet",
        "t/*/../../../outside/secret.parquet",
        "link/secret.parquet",
        "l*/*.parquet",
        "**/secret.parquet",
        "."
      })
  void pathsCannotLeaveTheRoot(String pattern) throws IOException {
    Files.createSymbolicLink(root.resolve("link"), secret.getParent());

    assertThatThrownBy(() -> read(pattern))
        .isInstanceOfSatisfying(
            FaultException.class, e -> assertThat(e.fault()).isEqualTo(Fault.ACCESS_DENIED));
  }

  @Test
  void allowPathsOpensAPlace() {
    Catalog catalog = catalog("allowPaths=" + secret.getParent());

    assertThat(rows(call(catalog, "read_parquet", secret.toString()))).containsExactly("5");
    assertThatThrownBy(() -> catalog.confine("../outside-too/x"))
        .hasMessageContaining("allowPaths");
  }

  @Test
  void aPathThatDoesNotExistYetIsConfinedToo() throws IOException {
    Files.createSymbolicLink(root.resolve("dangling"), temporary.resolve("not-yet"));

    assertThat(catalog().confine("new/x.parquet")).isEqualTo(root.resolve("new/x.parquet"));
    assertThatThrownBy(() -> catalog().confine("dangling")).hasMessageContaining("allowPaths");
    assertThatThrownBy(() -> catalog().confine("dangling/x.parquet"))
        .hasMessageContaining("allowPaths");
  }
}
