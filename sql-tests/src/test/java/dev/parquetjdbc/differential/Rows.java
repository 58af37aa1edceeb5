package dev.parquetjdbc.differential;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares rows: exactly, except that floating-point numbers may differ in their last digits. */
final class Rows {
  private static final double RELATIVE_ERROR = 1e-9;

  /** What cancellation leaves of a variance that should be zero, after a square root. */
  private static final double ABSOLUTE_ERROR = 1e-6;

  private Rows() {}

  static boolean same(List<List<Object>> left, List<List<Object>> right, boolean inOrder) {
    if (left.size() != right.size()) {
      return false;
    }
    if (close(left, right)) {
      return true;
    }
    // Sorting can part rows that differ only by rounding, so pairing them off has the last word.
    return !inOrder && (close(sorted(left), sorted(right)) || without(left, right).isEmpty());
  }

  /** The rows that remain when each of the others has cancelled one like it. */
  static List<List<Object>> without(List<List<Object>> rows, List<List<Object>> others) {
    Deque<List<Object>> unpaired = new ArrayDeque<>(sorted(others));
    List<List<Object>> remaining = new ArrayList<>();
    for (List<Object> row : sorted(rows)) {
      unpaired.stream()
          .filter(other -> close(row, other))
          .findFirst()
          .ifPresentOrElse(unpaired::remove, () -> remaining.add(row));
    }
    return remaining;
  }

  private static List<List<Object>> sorted(List<List<Object>> rows) {
    return rows.stream().sorted(Rows::compare).toList();
  }

  private static int compare(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left == null, right == null);
    } else if (left instanceof List<?> a && right instanceof List<?> b) {
      return Arrays.compare(a.toArray(), b.toArray(), Rows::compare);
    } else if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
      return a.compareTo(b);
    } else if (left instanceof Number a && right instanceof Number b) {
      return Float.compare(a.floatValue(), b.floatValue());
    }
    return left.toString().compareTo(right.toString());
  }

  private static boolean close(@Nullable Object left, @Nullable Object right) {
    if (left instanceof List<?> a && right instanceof List<?> b) {
      return a.size() == b.size()
          && IntStream.range(0, a.size()).allMatch(i -> close(a.get(i), b.get(i)));
    } else if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
      return a.compareTo(b) == 0;
    } else if (left instanceof Number a && right instanceof Number b) {
      return close(a.doubleValue(), b.doubleValue());
    }
    return Objects.equals(left, right);
  }

  private static boolean close(double a, double b) {
    return Double.compare(a, b) == 0
        || (Double.isFinite(a)
            && Math.abs(a - b) <= Math.max(ABSOLUTE_ERROR, RELATIVE_ERROR * Math.abs(a)));
  }
}
