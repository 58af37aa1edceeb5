package dev.parquetjdbc.differential.logictest;

import dev.parquetjdbc.differential.Answer;
import dev.parquetjdbc.differential.Folders;
import dev.parquetjdbc.differential.Oracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The database of one file of the corpus. DuckDB runs the statements, and its tables are written as
 * Parquet before the next query that follows a change.
 */
final class Replay implements AutoCloseable {
  private static final Pattern UNSEEN =
      Pattern.compile("(?i)(CREATE (UNIQUE )?|DROP )(INDEX|TRIGGER)|REINDEX");
  private static final Pattern VIEW = Pattern.compile("(?i)(CREATE|DROP)( TEMP\\w*)? VIEW");

  private final Oracle oracle = new Oracle();
  private final Path root;
  private final List<String> viewStatements = new ArrayList<>();
  private @Nullable Connection connection;
  private int viewStatementsRun;
  private int versions;

  record Trial(Verdict verdict, String details) {}

  Replay(Path root) throws SQLException {
    this.root = root;
  }

  void execute(String sql) throws SQLException {
    if (UNSEEN.matcher(sql).lookingAt() || sql.startsWith("SELECT")) {
      return;
    }
    // SQLite's FLOAT and REAL have eight bytes.
    String typed = sql.startsWith("CREATE TABLE") ? sql.replaceAll("FLOAT|REAL", "DOUBLE") : sql;
    try {
      oracle.execute(typed);
    } catch (SQLException e) {
      // The tables may now differ from SQLite's, which leaves DuckDB to judge the answers.
      System.out.println("Left out, as DuckDB refuses it: " + sql);
      return;
    }
    if (VIEW.matcher(sql).lookingAt()) {
      viewStatements.add(sql);
    } else {
      disconnect();
    }
  }

  Trial run(Entry query) throws SQLException, IOException {
    Answer ours = Answer.of(connection(), query.sql());
    if (!ours.failed() && Expectation.isMet(query, ours.rows())) {
      return new Trial(Verdict.AS_SQLITE, "");
    }
    Answer theirs = oracle.answer(query.sql());
    Verdict verdict;
    if (ours.failed()) {
      verdict = theirs.failed() ? Verdict.FAILS_AS_IN_DUCKDB : Verdict.REFUSED;
    } else {
      boolean inOrder = query.heading().contains("nosort") && query.sql().contains("ORDER BY");
      verdict = ours.matches(theirs, inOrder) ? Verdict.AS_DUCKDB : Verdict.WRONG;
    }
    return new Trial(
        verdict,
        "%s%n  ours:   %s%n  DuckDB: %s%n  SQLite: %s"
            .formatted(
                query.sql(),
                ours.describeBeside(theirs),
                theirs.describeBeside(ours),
                query.expected()));
  }

  private Connection connection() throws SQLException, IOException {
    if (connection == null) {
      connection = DriverManager.getConnection("jdbc:parquet:" + export() + "?tables=files");
    }
    try (Statement statement = connection.createStatement()) {
      while (viewStatementsRun < viewStatements.size()) {
        statement.execute(viewStatements.get(viewStatementsRun++));
      }
    }
    return connection;
  }

  private Path export() throws SQLException, IOException {
    Path folder = Files.createDirectories(root.resolve("version" + versions++));
    for (List<Object> table : oracle.answer("SELECT table_name FROM duckdb_tables()").rows()) {
      Path file = folder.resolve(table.get(0) + ".parquet");
      oracle.writeParquet("FROM " + table.get(0), file, "ROW_GROUP_SIZE 2048");
    }
    Folders.allowCaching(folder);
    return folder;
  }

  private void disconnect() throws SQLException {
    if (connection != null) {
      connection.close();
      connection = null;
      viewStatementsRun = 0;
    }
  }

  @Override
  public void close() throws SQLException {
    try (oracle) {
      disconnect();
    }
  }
}
