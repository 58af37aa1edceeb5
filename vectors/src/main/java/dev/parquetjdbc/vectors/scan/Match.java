package dev.parquetjdbc.vectors.scan;

/** What is known of how many rows satisfy a predicate. */
public enum Match {
  NONE,
  /** Perhaps some, perhaps none, perhaps all: the rows must be read. */
  SOME,
  ALL;

  /** The match of these rows and others together. */
  Match alongside(Match others) {
    return this == others ? this : SOME;
  }
}
