package dev.parquetjdbc.engine.pipeline;

import dev.parquetjdbc.vectors.scan.Selector;
import dev.parquetjdbc.vectors.scan.ValueSet;

/**
 * Word from an operator that it has no use for rows whose value in a column fails a test: a join's
 * keys, or a top-N's threshold. Acting on it is optional, so the operator still checks for itself.
 */
public record RuntimeFilter(int column, Test test) {
  /** The test, which may narrow while the scan runs. Any thread may use it. */
  public interface Test {
    /** The values that may pass now, perhaps with others, for pruning. */
    ValueSet values();

    /** Finds the rows that may pass, for one thread at a time. */
    Selector newSelector();
  }

  public RuntimeFilter on(int otherColumn) {
    return new RuntimeFilter(otherColumn, test);
  }
}
