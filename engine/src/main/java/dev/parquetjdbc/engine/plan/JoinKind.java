package dev.parquetjdbc.engine.plan;

/** Which rows a join returns. */
public enum JoinKind {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /** The left rows that have a match. */
  SEMI,
  /** The left rows that have none. */
  ANTI,
  /**
   * Every left row, and the three-valued OR of the whole condition over all right rows, as IN
   * needs.
   */
  MARK;

  /** Whether the right side's columns are among those that the join can return. */
  public boolean returnsRight() {
    return this != SEMI && this != ANTI && this != MARK;
  }
}
