package dev.parquetjdbc.sqltests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs every {@link Script} in {@code src/test/sql}, or those that {@code -Dscripts=REGEX} finds.
 */
class ScriptsTest {
  @TempDir Path folders;

  @TestFactory
  List<DynamicNode> scripts() throws IOException, SQLException {
    Pattern wanted = Pattern.compile(System.getProperty("scripts", ""));
    List<DynamicNode> scripts = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/sql"))) {
      for (Path file :
          files
              .filter(path -> wanted.matcher(path.getFileName().toString()).find())
              .sorted()
              .toList()) {
        scripts.add(tests(Script.read(file)));
      }
    }
    return scripts;
  }

  private DynamicNode tests(Script script) throws IOException, SQLException {
    ScriptRunner runner = new ScriptRunner(Files.createDirectory(folders.resolve(script.name())));
    Stream<DynamicTest> tests =
        script.checks().stream()
            .map(
                check ->
                    DynamicTest.dynamicTest(
                        check.line() + ": " + check.sql(), () -> runner.run(check)));
    return DynamicContainer.dynamicContainer(script.name(), tests.onClose(() -> close(runner)));
  }

  private static void close(ScriptRunner runner) {
    try {
      runner.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
