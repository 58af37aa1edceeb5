package dev.parquetjdbc.vectors.scan;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * A condition simple enough to be tried on statistics. Columns are numbered as the scan numbers
 * them. There is no NOT: push it down to the sets with {@link ValueSet#complement}.
 */
public sealed interface Predicate {
  Predicate TRUE = new And(List.of());
  Predicate FALSE = new Or(List.of());

  Match match(IntFunction<ColumnSummary> summaries);

  /** The same shape with each leaf replaced; {@link #TRUE} is the safe stand-in for any leaf. */
  Predicate mapLeaves(Function<In, Predicate> replacement);

  /** The column's value, NULL included, is in the set. */
  record In(int column, ValueSet values) implements Predicate {
    @Override
    public Match match(IntFunction<ColumnSummary> summaries) {
      return values.match(summaries.apply(column));
    }

    @Override
    public Predicate mapLeaves(Function<In, Predicate> replacement) {
      return replacement.apply(this);
    }
  }

  /** Every term holds. */
  record And(List<Predicate> terms) implements Predicate {
    @Override
    public Match match(IntFunction<ColumnSummary> summaries) {
      return combine(terms, summaries, Match.ALL, Match.NONE);
    }

    @Override
    public Predicate mapLeaves(Function<In, Predicate> replacement) {
      return new And(terms.stream().map(term -> term.mapLeaves(replacement)).toList());
    }
  }

  /** Some term holds. */
  record Or(List<Predicate> terms) implements Predicate {
    @Override
    public Match match(IntFunction<ColumnSummary> summaries) {
      return combine(terms, summaries, Match.NONE, Match.ALL);
    }

    @Override
    public Predicate mapLeaves(Function<In, Predicate> replacement) {
      return new Or(terms.stream().map(term -> term.mapLeaves(replacement)).toList());
    }
  }

  private static Match combine(
      List<Predicate> terms, IntFunction<ColumnSummary> summaries, Match neutral, Match decisive) {
    Match result = neutral;
    for (Predicate term : terms) {
      Match match = term.match(summaries);
      if (match == decisive) {
        return decisive;
      }
      result = result.alongside(match);
    }
    return result;
  }
}
