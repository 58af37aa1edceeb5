package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.algebra.Meaning;

/** Marks the condition of an ASOF join; its operands are the equalities and the inequality. */
public enum JoinMark implements Meaning {
  ASOF
}
