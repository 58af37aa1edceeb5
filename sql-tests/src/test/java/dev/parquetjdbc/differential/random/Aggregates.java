package dev.parquetjdbc.differential.random;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** Random aggregate calls and grouping sets. */
final class Aggregates {
  private Aggregates() {}

  /** A call whose value is of the kind, or a count if no aggregate has such values. */
  static Column of(Dice dice, Scope scope, Kind kind) {
    // A call on outer columns alone would belong to the outer query.
    Scope input = dice.chance(8) ? scope.uncorrelated() : scope.uncorrelated().withoutSubqueries();
    Dice own = dice.fork();
    Column call =
        Expressions.call(own, input, dice.chance(20) ? "sorted" : "aggregate", kind)
            .or(() -> Expressions.call(own, input, "aggregate", kind))
            .orElse(new Column("count(*)", Kind.INT));
    return followedBy(call, filter(dice, input));
  }

  static String filter(Dice dice, Scope scope) {
    return dice.clause(
        15, own -> " FILTER (WHERE " + Expressions.of(own, scope, Kind.BOOL, 2) + ")");
  }

  /** Adds a clause to a call, inside the cast that the rules put around some calls. */
  static Column followedBy(Column call, String clause) {
    String sql = call.sql();
    int end = sql.startsWith("CAST(") ? sql.lastIndexOf(" AS ") : sql.length();
    return new Column(sql.substring(0, end) + clause + sql.substring(end), call.kind());
  }

  static String groupingSets(Dice dice, List<Column> keys) {
    String all = Column.list(keys);
    return switch (dice.between(0, 3)) {
      case 0 -> "ROLLUP (" + all + ")";
      case 1 -> "CUBE (" + all + ")";
      case 2 ->
          keys.size() == 1
              ? "GROUPING SETS ((), " + all + ")"
              : keys.get(0).sql() + ", ROLLUP (" + Column.list(keys.subList(1, keys.size())) + ")";
      default ->
          Stream.concat(Stream.of(keys), dice.some(3, 60, own -> subset(own, keys)).stream())
              .distinct()
              .map(set -> "(" + Column.list(set) + ")")
              .collect(joining(", ", "GROUPING SETS (", ")"));
    };
  }

  private static List<Column> subset(Dice dice, List<Column> keys) {
    return keys.stream().filter(key -> dice.chance(50)).toList();
  }
}
