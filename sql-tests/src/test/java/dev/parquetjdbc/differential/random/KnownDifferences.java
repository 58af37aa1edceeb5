package dev.parquetjdbc.differential.random;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Seeds whose difference was examined and is no fault of ours. They are listed one by one, since a
 * rule wide enough to match them would excuse real faults too. Changing the generator changes them.
 */
final class KnownDifferences {
  private static final Set<Long> SKIPPED_ERRORS = Set.of(27388L, 29934L, 31890L, 33975L, 49107L);
  private static final Map<Long, Verdict> OTHER_ROWS =
      Map.of(
          35956L,
          Verdict.DUCKDB_ROUNDS_DECIMAL,
          51049L,
          Verdict.DUCKDB_MISJUDGES_NOT_IN,
          86568L,
          Verdict.DUCKDB_TRUNCATES_UPWARDS);

  private KnownDifferences() {}

  static Optional<Verdict> of(long seed, Verdict fault) {
    return fault == Verdict.ONLY_WE_FAIL
        ? Optional.of(Verdict.DUCKDB_SKIPS_ERROR).filter(verdict -> SKIPPED_ERRORS.contains(seed))
        : Optional.ofNullable(OTHER_ROWS.get(seed));
  }
}
