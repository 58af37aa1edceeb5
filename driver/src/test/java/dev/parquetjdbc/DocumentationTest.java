package dev.parquetjdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.adapter.settings.Property;
import dev.parquetjdbc.vectors.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverPropertyInfo;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocumentationTest {
  private static String page(String name) throws IOException {
    return Files.readString(Path.of("..", "docs", name));
  }

  @Test
  void theTableOfPropertiesHasEachWithItsDefaultAndChoices() throws IOException {
    String section = page("connecting.md").split("## Properties", -1)[1].split("\n## ", -1)[0];
    List<String> rows = section.lines().filter(line -> line.startsWith("| `")).toList();
    DriverPropertyInfo[] properties = new ParquetDriver().getPropertyInfo("jdbc:parquet:", null);

    assertThat(rows).hasSameSizeAs(Property.values());
    for (int i = 0; i < properties.length; i++) {
      DriverPropertyInfo property = properties[i];
      assertThat(rows.get(i))
          .startsWith(
              "| `"
                  + property.name
                  + "` | "
                  + (property.value.isEmpty() ? "" : "`" + property.value + "`"));
      for (String choice : property.choices == null ? new String[0] : property.choices) {
        assertThat(rows.get(i)).contains("`" + choice + "`");
      }
    }
  }

  @Test
  void everySqlStateOfTheEngineIsExplained() throws IOException {
    assertThat(page("jdbc.md")).contains(Stream.of(Fault.values()).map(Fault::sqlState).toList());
  }
}
