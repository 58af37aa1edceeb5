package dev.parquetjdbc.vectors.scan;

import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values between two ends; a null end is unbounded, and then never inclusive. */
public record Range(
    @Nullable Scalar low, boolean lowInclusive, @Nullable Scalar high, boolean highInclusive) {
  public static final Range ALL = new Range(null, false, null, false);

  static final Comparator<Range> BY_LOW =
      Comparator.comparing(Range::low, Comparator.nullsFirst(Comparator.<Scalar>naturalOrder()))
          .thenComparing(range -> !range.lowInclusive);
  static final Comparator<Range> BY_HIGH =
      Comparator.comparing(Range::high, Comparator.nullsLast(Comparator.<Scalar>naturalOrder()))
          .thenComparing(Range::highInclusive);

  public static Range point(Scalar value) {
    return between(value, value);
  }

  /** Includes both ends. */
  public static Range between(@Nullable Scalar low, @Nullable Scalar high) {
    return new Range(low, low != null, high, high != null);
  }

  public static Range above(Scalar low, boolean inclusive) {
    return new Range(low, inclusive, null, false);
  }

  public static Range below(Scalar high, boolean inclusive) {
    return new Range(null, false, high, inclusive);
  }

  public boolean isPoint() {
    return low != null && lowInclusive && highInclusive && low.equals(high);
  }

  /** Whether every value here is less than every value of {@code other}. */
  boolean isBefore(Range other) {
    if (high == null || other.low == null) {
      return false;
    }
    int order = high.compareTo(other.low);
    return order < 0 || (order == 0 && !(highInclusive && other.lowInclusive));
  }

  boolean isEmpty() {
    return isBefore(this);
  }

  boolean encloses(Range other) {
    return BY_LOW.compare(this, other) <= 0 && BY_HIGH.compare(this, other) >= 0;
  }

  /** Whether {@code next}, which starts no earlier, leaves no gap after this range. */
  boolean reaches(Range next) {
    return !isBefore(next)
        || (Objects.equals(high, next.low) && (highInclusive || next.lowInclusive));
  }

  /** From this range's low end to the higher of the two high ends. */
  Range extendedTo(Range next) {
    return BY_HIGH.compare(this, next) >= 0
        ? this
        : new Range(low, lowInclusive, next.high, next.highInclusive);
  }
}
