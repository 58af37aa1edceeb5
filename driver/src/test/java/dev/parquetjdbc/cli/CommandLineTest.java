package dev.parquetjdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.Samples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
  private static final String SHOP = "../examples/shop";

  private final StringWriter out = new StringWriter();
  private final StringWriter errors = new StringWriter();

  private int run(String input, String... arguments) {
    return new Main(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            out,
            new PrintWriter(errors),
            stream -> false)
        .run(arguments);
  }

  @Test
  void aTableIsAlignedByDisplayWidthAndShowsNoControlCharacters() {
    assertThat(
            run(
                "",
                SHOP,
                "SELECT * FROM (VALUES ('日本', 1), ('a\u001b\n', 200), (NULL, NULL)) t(word, n)"))
        .isZero();

    assertThat(out)
        .hasToString(
            """
            word    |    n
            --------+-----
            日本    |    1
            a\\x1b\\n |  200
            NULL    | NULL
            (3 rows)
            """);
  }

  @Test
  void csvQuotesWhatNeedsItAndTellsNullFromEmpty() {
    run(
        "",
        SHOP,
        "-o",
        "csv",
        "SELECT 'a,b' AS \"x,y\", 'say \"hi\"' AS q, '' AS e, NULL AS n, tags FROM products LIMIT 1");

    assertThat(out)
        .hasToString(
            "\"x,y\",q,e,n,tags\n\"a,b\",\"say \"\"hi\"\"\",\"\",,\"[\"\"steel\"\",\"\"electric\"\"]\"\n");
  }

  @Test
  void jsonLinesKeepsNumbersAndNestedValuesAsJson() {
    run(
        "",
        SHOP,
        "--format=jsonl",
        "SELECT name, price, tags, size, CAST('nan' AS DOUBLE) AS d FROM products WHERE product_id = 6");

    assertThat(out)
        .hasToString(
            "{\"name\":\"Basil seeds\",\"price\":2.95,\"tags\":[],\"size\":null,\"d\":\"nan\"}\n");
  }

  @Test
  void aScriptStopsAtItsFirstFailureAndSaysWhere() {
    int code =
        run(
            "SELECT count(*) AS n FROM orders;\n\nSELECT * FROM absent;\nSELECT 2",
            SHOP,
            "-o",
            "csv");

    assertThat(code).isEqualTo(1);
    assertThat(out).hasToString("n\n240\n");
    assertThat(errors.toString()).contains("at line 3", "absent");
  }

  @Test
  void exitCodesTellMistakesApart(@TempDir Path folder) throws IOException {
    Path script = Files.writeString(folder.resolve("script.sql"), "\uFEFFSELECT 1");

    assertThat(run("", SHOP, "-f", script.toString(), "-p", "threads=1")).isZero();
    assertThat(run("", "--version")).isZero();
    assertThat(run("")).isEqualTo(2);
    assertThat(run("", SHOP, "SELECT 1", "-f", script.toString())).isEqualTo(2);
    assertThat(run("", SHOP, "-f", "absent.sql")).isEqualTo(3);
    assertThat(run("", "absent", "SELECT 1")).isEqualTo(3);
  }

  @Test
  void onlyBareSemicolonsEndStatements() throws IOException {
    Script script =
        new Script(
            new StringReader("a ';''' \";\" -- ;\n/*/;*/ 1-2/3;; -- c\n; b/**/;\n-- the end"));

    assertThat(script.next()).isEqualTo("a ';''' \";\" -- ;\n/*/;*/ 1-2/3");
    assertThat(script.next()).isEqualTo("b/**/");
    assertThat(script.next()).isNull();
    assertThat(new Script(new StringReader("E'\\';''\\';' $$';$$ like'\\'; b")).next())
        .isEqualTo("E'\\';''\\';' $$';$$ like'\\'");
    assertThat(Script.isComplete("a; -- c")).isTrue();
    assertThat(Script.isComplete("a ';")).isFalse();
  }

  @Test
  void theShellJoinsLinesSurvivesErrorsAndKeepsHistory(@TempDir Path home) throws Exception {
    String typed =
        "nonsense;\n.format csv\nSELECT count(*) AS n\nFROM stores WHERE city != 'Oslo';\n.quit\n";
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    try (Connection connection = Samples.connect(Path.of(SHOP));
        Terminal terminal =
            new DumbTerminal(new ByteArrayInputStream(typed.getBytes(UTF_8)), screen)) {
      StatementRunner runner =
          new StatementRunner(connection, new PrintWriter(errors), stream -> false);

      new Shell(
              runner,
              Shell.lineReader(terminal, new NameCompleter(connection), home.resolve("history")),
              Format.TABLE)
          .loop();
    }

    assertThat(errors.toString()).contains("line 1, column 1");
    assertThat(screen.toString(UTF_8)).contains("n\n2\n");
    assertThat(home.resolve("history")).content().contains("city != 'Oslo'");
  }

  @Test
  void completionOffersTheColumnsOfTheTablesNamed() throws SQLException {
    try (Connection connection = Samples.connect(Path.of(SHOP))) {
      assertThat(List.copyOf(new NameCompleter(connection).names("SELECT  FROM Stores")))
          .contains("city", "orders", "SELECT", "coalesce")
          .doesNotContain("price");
    }
  }

  @Test
  void theProgressBarShowsTheFractionAndTheTime() {
    assertThat(ProgressBar.render(0.25, Duration.ofSeconds(3)))
        .isEqualTo("[" + "#".repeat(10) + " ".repeat(30) + "]  25% 3 s");
    assertThat(ProgressBar.render(Double.NaN, Duration.ZERO)).contains(" 0%");
  }
}
