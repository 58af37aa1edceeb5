package dev.parquetjdbc.differential.random;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills the holes of one of the {@link Rules}. */
final class Template {
  private static final Pattern HOLE = Pattern.compile("\\{([^{}]*)}");
  private static final Pattern NAMED = Pattern.compile(".*:[a-z]");

  private final Dice dice;
  private final Scope scope;
  private final Kind kind;
  private final int depth;
  private final Map<String, Kind> variables;
  private final Map<String, String> named = new HashMap<>();
  private final List<String> operandsOfOwnKind = new ArrayList<>();

  Template(Dice dice, Scope scope, Kind kind, int depth) {
    this.dice = dice;
    this.scope = scope;
    this.kind = kind;
    this.depth = depth;
    variables = Map.of("T", kind, "U", Kind.ordered(dice), "S", Kind.scalar(dice));
  }

  static boolean hasSubquery(String template) {
    return template.contains("{scalar") || template.contains("{rows");
  }

  /** Picks one of the templates and fills it. */
  String fill(List<String> templates) {
    return HOLE.matcher(dice.pick(templates))
        .replaceAll(hole -> Matcher.quoteReplacement(hole(dice.fork(), hole.group(1))));
  }

  List<String> operandsOfOwnKind() {
    return operandsOfOwnKind;
  }

  private String hole(Dice own, String hole) {
    if (NAMED.matcher(hole).matches()) {
      String unnamed = hole.substring(0, hole.lastIndexOf(':'));
      return named.computeIfAbsent(hole, name -> hole(own, unnamed));
    } else if (hole.contains(";")) {
      return own.pick(hole.split(";", -1));
    } else if (hole.contains("..")) {
      String[] ends = hole.split("\\.\\.", -1);
      return String.valueOf(own.between(Integer.parseInt(ends[0]), Integer.parseInt(ends[1])));
    }
    int dot = hole.indexOf('.');
    return value(own, dot < 0 ? scope : over(hole.substring(0, dot)), hole.substring(dot + 1));
  }

  private Scope over(String aliases) {
    Relation table = scope.tables().get(0);
    return scope.withColumns(
        aliases
            .chars()
            .boxed()
            .flatMap(alias -> table.as(Character.toString(alias)).columns().stream())
            .toList());
  }

  private String value(Dice own, Scope visible, String hole) {
    List<String> words = List.of(hole.split(" "));
    List<Kind> kinds = words.stream().skip(1).map(this::kind).toList();
    return switch (words.get(0)) {
      case "aggregate" -> Aggregates.of(own, visible, kinds.get(0)).sql();
      case "scalar" -> "(" + Queries.scalar(own, inner(own, visible, kinds), kinds.get(0)) + ")";
      case "rows" -> Queries.of(own, inner(own, visible, kinds), kinds).parenthesized().sql();
      default -> operand(own, visible, hole);
    };
  }

  private String operand(Dice own, Scope visible, String hole) {
    if (hole.startsWith("=")) {
      return Expressions.literal(own, kind(hole.substring(1)));
    } else if (hole.startsWith("@")) {
      return Expressions.column(own, visible, kind(hole.substring(1)));
    }
    String operand = Expressions.of(own, visible, kind(hole), depth - 1);
    if (kind(hole) == kind) {
      operandsOfOwnKind.add(operand);
    }
    return operand;
  }

  private static Scope inner(Dice own, Scope visible, List<Kind> kinds) {
    // DuckDB has no correlated IN of several columns.
    boolean correlated = own.chance(80) && kinds.size() == 1;
    return correlated ? visible.correlated() : visible.correlated().uncorrelated();
  }

  private Kind kind(String name) {
    return variables.containsKey(name) ? variables.get(name) : Kind.valueOf(name);
  }
}
