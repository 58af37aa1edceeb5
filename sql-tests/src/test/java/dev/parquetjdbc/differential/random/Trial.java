package dev.parquetjdbc.differential.random;

import dev.parquetjdbc.differential.Answer;
import java.util.Set;

/** One query, and what came of it on both sides. */
record Trial(long seed, String url, String sql, Verdict verdict, Answer ours, Answer theirs) {
  /** Marks grouping sets that can see an enclosing query. */
  static final String CORRELATED_SETS = " /* correlated sets */";

  /**
   * Seeds in which a row does reach the expression that fails. They are listed one by one, since no
   * rule tells them from an error raised for a row that was filtered out, which would be a fault.
   * Changing the generator changes them.
   */
  private static final Set<Long> ERRORS_THAT_DUCKDB_SKIPS = Set.of(27388L, 29934L, 31890L);

  /** Gives a reduced fault another verdict if it is a known difference. */
  Trial explained() {
    if (verdict == Verdict.DIFFERENT_ROWS && sql.contains(CORRELATED_SETS)) {
      return judged(Verdict.DUCKDB_LOSES_TOTAL);
    }
    return verdict == Verdict.ONLY_WE_FAIL && ERRORS_THAT_DUCKDB_SKIPS.contains(seed)
        ? judged(Verdict.DUCKDB_SKIPS_ERROR)
        : this;
  }

  private Trial judged(Verdict other) {
    return new Trial(seed, url, sql, other, ours, theirs);
  }

  @Override
  public String toString() {
    return "Seed %d: %s on %s%n  %s%n  ours:   %s%n  DuckDB: %s%n"
        .formatted(
            seed, verdict, url, sql, ours.describeBeside(theirs), theirs.describeBeside(ours));
  }
}
