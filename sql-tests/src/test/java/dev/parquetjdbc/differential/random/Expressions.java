package dev.parquetjdbc.differential.random;

import java.util.List;
import java.util.Optional;

/** Random expressions of a given kind. */
final class Expressions {
  private static final int DEPTH = 3;
  private static final Scope NOTHING = Scope.of(List.of(), 0, 0);

  private Expressions() {}

  static String of(Dice dice, Scope scope, Kind kind) {
    return of(dice, scope, kind, DEPTH);
  }

  static String of(Dice dice, Scope scope, Kind kind, int depth) {
    int percent = depth <= 0 ? 0 : kind == Kind.BOOL ? 90 : 10 + 15 * depth;
    Dice own = dice.fork();
    return dice.chance(percent) || kind == Kind.APPROXIMATE
        ? compound(own, scope, kind, depth)
        : leaf(own, scope, kind);
  }

  static String condition(Dice dice, Scope scope) {
    return of(dice, scope, Kind.BOOL);
  }

  /** An expression with a column in it, so that it is not taken for an ordinal or a constant. */
  static Column key(Dice dice, Scope scope) {
    List<Column> candidates = Scope.concat(scope.columns(), scope.computed());
    Column column = dice.column(candidates.stream().filter(c -> c.kind().isOrdered()).toList());
    return dice.maybe(
            20,
            own -> {
              String other = of(own, scope.withoutSubqueries(), column.kind(), 1);
              String function =
                  column.kind().isScalar() ? own.pick("coalesce", "least") : "coalesce";
              return new Column(function + "(" + column.sql() + ", " + other + ")", column.kind());
            })
        .orElse(column);
  }

  /** A call from the rules for a role, if they have any of the kind. */
  static Optional<Column> call(Dice dice, Scope scope, String role, Kind kind) {
    List<String> templates = Rules.of(role, kind);
    return templates.isEmpty()
        ? Optional.empty()
        : Optional.of(new Column(new Template(dice, scope, kind, 2).fill(templates), kind));
  }

  static String literal(Dice dice, Kind kind) {
    return new Template(dice, NOTHING, kind, 0).fill(Rules.of("literal", kind));
  }

  /** A column if there is one of the kind, or else a constant. */
  static String column(Dice dice, Scope scope, Kind kind) {
    List<Column> local = ofKind(scope.columns(), kind);
    List<Column> outer = ofKind(scope.outer(), kind);
    List<Column> columns = dice.chance(25) && !outer.isEmpty() ? outer : local;
    return columns.isEmpty() ? literal(dice, kind) : dice.column(columns).sql();
  }

  static List<Column> ofKind(List<Column> columns, Kind kind) {
    return columns.stream().filter(column -> column.kind() == kind).toList();
  }

  private static String leaf(Dice dice, Scope scope, Kind kind) {
    List<Column> computed = ofKind(scope.computed(), kind);
    int roll = dice.between(0, 99);
    if (roll < 2 && kind.isScalar()) {
      return "CAST(NULL AS " + kind.type + ")";
    } else if (roll < 15) {
      return literal(dice, kind);
    }
    return roll < 80 && !computed.isEmpty()
        ? dice.column(computed).sql()
        : column(dice, scope, kind);
  }

  private static String compound(Dice dice, Scope scope, Kind kind, int depth) {
    int roll = dice.between(0, 99);
    String role = kind != Kind.INT || roll > 5 ? "" : roll == 0 ? "fallible" : "guarded";
    List<String> templates =
        Rules.of(role, kind).stream()
            .filter(template -> scope.depth() > 0 || !Template.hasSubquery(template))
            .toList();
    Template template = new Template(dice.fork(), scope, kind, depth);
    String sql = template.fill(templates);
    // Always true, unless vetoed: this is how an expression is reduced to one of its operands.
    for (String operand : template.operandsOfOwnKind()) {
      if (!dice.chance(100)) {
        return operand;
      }
    }
    return sql;
  }
}
