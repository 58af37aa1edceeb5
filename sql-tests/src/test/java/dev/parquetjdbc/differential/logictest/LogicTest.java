package dev.parquetjdbc.differential.logictest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parquetjdbc.differential.Tally;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs up to {@code -Dlogic.count} queries of each family of the corpus that {@code
 * -Dlogic.families} finds, drawn by {@code -Dlogic.seed}.
 */
@Tag("slow")
class LogicTest {
  private static final int COUNT = Integer.getInteger("logic.count", 1000);
  private static final long SEED = Long.getLong("logic.seed", 0);
  private static final Pattern FAMILIES = Pattern.compile(System.getProperty("logic.families", ""));

  /** The most queries taken from a file, so that a sample meets several sets of tables. */
  private static final int PER_FILE = Math.max(COUNT / 4, 250);

  private final Tally<Verdict> all = new Tally<>();

  @TempDir Path folders;

  @Test
  void queriesAnswerAsInSqliteOrDuckDb() throws IOException, SQLException {
    Corpus corpus = new Corpus();
    for (Map.Entry<String, List<String>> family : corpus.families(SEED).entrySet()) {
      if (FAMILIES.matcher(family.getKey()).find()) {
        System.out.println(family.getKey() + ": " + runFamily(corpus, family.getValue()));
      }
    }
    System.out.println(all);

    assertThat(all.count(Verdict.WRONG)).as("wrong answers").isZero();
    assertThat(all.count(Verdict.REFUSED)).as("refusals").isLessThan(1 + all.total() / 200);
  }

  private Tally<Verdict> runFamily(Corpus corpus, List<String> files)
      throws IOException, SQLException {
    Tally<Verdict> tally = new Tally<>();
    for (int i = 0; i < files.size() && tally.total() < COUNT; i++) {
      int wanted = Math.min(COUNT - tally.total(), files.size() == 1 ? COUNT : PER_FILE);
      runFile(files.get(i), corpus.read(files.get(i)), wanted, tally);
    }
    return tally;
  }

  /** Runs the statements, and an evenly spread number of the queries. */
  private void runFile(String file, List<Entry> entries, int wanted, Tally<Verdict> tally)
      throws IOException, SQLException {
    long queries = entries.stream().filter(Entry::isQuery).count();
    if (queries == 0) {
      return;
    }
    long credit = Math.floorMod(SEED, queries);
    try (Replay replay = new Replay(folders.resolve(file))) {
      for (Entry entry : entries) {
        if (!entry.isQuery()) {
          replay.execute(entry.sql());
        } else if ((credit += wanted) >= queries) {
          credit %= queries;
          count(file, replay.run(entry), tally);
        }
      }
    }
  }

  private void count(String file, Replay.Trial trial, Tally<Verdict> tally) {
    tally.add(trial.verdict());
    all.add(trial.verdict());
    if (trial.verdict() == Verdict.WRONG || trial.verdict() == Verdict.REFUSED) {
      System.out.println(trial.verdict() + " in " + file + ": " + trial.details());
    }
  }
}
