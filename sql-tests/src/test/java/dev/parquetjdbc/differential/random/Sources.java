package dev.parquetjdbc.differential.random;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Random FROM clauses. */
final class Sources {
  private Sources() {}

  static Relation from(Dice dice, Scope scope) {
    Relation from = source(dice.fork(), scope);
    for (int percent : new int[] {scope.depth() > 1 ? 40 : 20, 12, 5}) {
      Relation left = from;
      from = dice.maybe(percent, own -> join(own, scope, left)).orElse(left);
    }
    return from;
  }

  /** A comparison of a column from each side, which is most often an equality of integers. */
  static String link(Dice dice, List<Column> left, List<Column> right) {
    Kind wanted = dice.chance(40) ? Kind.ordered(dice.fork()) : Kind.INT;
    for (Kind kind : List.of(wanted, Kind.INT)) {
      List<Column> lefts = Expressions.ofKind(left, kind);
      List<Column> rights = Expressions.ofKind(right, kind);
      if (!lefts.isEmpty() && !rights.isEmpty()) {
        String operator =
            dice.pick("=", "=", "=", "=", "=", "IS NOT DISTINCT FROM", "<", ">=", "<>");
        return "(%s %s %s)"
            .formatted(dice.column(lefts).sql(), operator, dice.column(rights).sql());
      }
    }
    return "TRUE";
  }

  private static Relation source(Dice dice, Scope scope) {
    String alias = alias(dice);
    Dice own = dice.fork();
    if (dice.chance(20) && scope.depth() > 0) {
      return Queries.of(own, scope.derived()).parenthesized().as(alias);
    }
    if (dice.chance(3)) {
      return values(own, alias);
    }
    int least = own.chance(15) ? 0 : 3;
    int most = Math.max(scope.rows(), 12);
    List<Relation> tables =
        scope.tables().stream().filter(t -> t.rows() >= least && t.rows() <= most).toList();
    return own.pick(tables).as(alias);
  }

  private static String alias(Dice dice) {
    return "a" + Integer.toString(dice.between(0, 1 << 20), Character.MAX_RADIX) + "_";
  }

  private static Relation values(Dice dice, String alias) {
    List<Kind> kinds = List.of(Kind.INT, Kind.scalar(dice));
    List<String> rows =
        dice.several(
            4,
            70,
            row ->
                kinds.stream()
                    .map(kind -> Expressions.literal(row, kind))
                    .collect(joining(", ", "(", ")")));
    Relation table = Relation.query("(VALUES " + String.join(", ", rows) + ")", kinds, 4).as(alias);
    return table.withSql(table.sql() + "(c0, c1)");
  }

  private static Relation join(Dice dice, Scope scope, Relation left) {
    int roll = dice.between(0, 99);
    if (roll < 10 && scope.depth() > 0) {
      return lateral(dice, scope, left);
    } else if (roll < 14) {
      return unnest(dice, scope, left);
    } else if (roll < 30) {
      return onIds(dice, scope, left);
    }
    Scope rest = scope.withRows(3 * scope.rows() / Math.max(left.rows(), 1));
    Relation right = source(dice.fork(), rest);
    if (roll < 36) {
      return combine(left, " CROSS JOIN ", right, "");
    } else if (roll < 39) {
      return asOf(dice, left, right);
    } else if (roll < 46) {
      String type = dice.pick(" SEMI JOIN ", " ANTI JOIN ");
      return left.withSql(left.sql() + type + right.sql() + on(dice, scope, left, right));
    }
    Relation nested = roll < 53 ? onIds(dice.fork(), scope, right).parenthesized() : right;
    return combine(left, type(dice), nested, on(dice, scope, left, nested));
  }

  private static String type(Dice dice) {
    return dice.clause(60, own -> own.pick(" LEFT", " LEFT", " RIGHT", " FULL")) + " JOIN ";
  }

  private static String on(Dice dice, Scope scope, Relation left, Relation right) {
    Scope both = scope.withColumns(Scope.concat(left.columns(), right.columns())).uncorrelated();
    Scope visible = dice.chance(10) ? both : both.withoutSubqueries();
    List<String> terms =
        Scope.concat(
            dice.several(2, 30, own -> link(own, left.columns(), right.columns())),
            dice.some(1, 25, own -> Expressions.of(own, visible, Kind.BOOL, 2)));
    return " ON " + String.join(dice.chance(8) ? " OR " : " AND ", terms);
  }

  /** A join to a unique column, which adds few rows however large the table is. */
  private static Relation onIds(Dice dice, Scope scope, Relation left) {
    List<Relation> stored = scope.tables().stream().filter(t -> t.sql().startsWith("t")).toList();
    String type = type(dice);
    boolean keepsRight = type.contains("RIGHT") || type.contains("FULL");
    Relation right =
        dice.pick(
                stored.stream().filter(t -> !keepsRight || t.rows() <= scope.rows() + 12).toList())
            .as(alias(dice));
    String reference = dice.column(Expressions.ofKind(left.columns(), Kind.INT)).sql();
    Relation join =
        combine(left, type, right, " ON " + reference + " = " + right.key().get(0).sql());
    return new Relation(
        join.sql(), join.columns(), join.key(), left.rows() + (keepsRight ? right.rows() : 0));
  }

  private static Relation lateral(Dice dice, Scope scope, Relation left) {
    Scope inner = scope.withColumns(left.columns()).correlated().withRows(12);
    Relation right = Queries.of(dice.fork(), inner).parenthesized().as(alias(dice));
    return dice.chance(50)
        ? combine(left, " LEFT JOIN LATERAL ", right, " ON TRUE")
        : combine(left, " CROSS JOIN LATERAL ", right, "");
  }

  private static Relation unnest(Dice dice, Scope scope, Relation left) {
    Scope visible = scope.withColumns(left.columns()).withoutSubqueries();
    String array = Expressions.of(dice.fork(), visible, Kind.INTS, 1);
    Relation right = Relation.query("unnest(" + array + ")", List.of(Kind.INT), 2).as(alias(dice));
    return combine(left, " CROSS JOIN ", right, "(c0)");
  }

  /** Matches on a stored table's unique column, so that one row is the nearest. */
  private static Relation asOf(Dice dice, Relation left, Relation right) {
    String id = right.key().get(0).sql();
    if (!id.endsWith(".id")) {
      return left;
    }
    List<Column> integers = Expressions.ofKind(left.columns(), Kind.INT);
    String on = " ON " + dice.column(integers).sql() + dice.pick(" >= ", " > ", " <= ", " < ") + id;
    String partition = id.replace(".id", ".k = ");
    return combine(
        left,
        dice.pick(" ASOF JOIN ", " ASOF LEFT JOIN "),
        right,
        on + dice.clause(50, own -> " AND " + partition + own.column(integers).sql()));
  }

  private static Relation combine(Relation left, String join, Relation right, String condition) {
    return new Relation(
        left.sql() + join + right.sql() + condition,
        Scope.concat(left.columns(), right.columns()),
        Scope.concat(left.key(), right.key()),
        Math.max(left.rows(), 1) * Math.max(right.rows(), 1));
  }
}
