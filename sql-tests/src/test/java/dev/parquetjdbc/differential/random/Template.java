package dev.parquetjdbc.differential.random;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fills the holes of one of the {@link Rules}. */
final class Template {
  private static final Pattern HOLE = Pattern.compile("\\{([^{}]*)}");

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
    if (hole.contains(";")) {
      return own.pick(hole.split(";", -1));
    } else if (hole.contains("..")) {
      String[] ends = hole.split("\\.\\.", -1);
      return String.valueOf(own.between(Integer.parseInt(ends[0]), Integer.parseInt(ends[1])));
    } else if (hole.contains(":")) {
      return named.computeIfAbsent(hole, name -> value(own, name.substring(0, name.indexOf(':'))));
    }
    return value(own, hole);
  }

  private String value(Dice own, String hole) {
    if (hole.startsWith("=")) {
      return Expressions.literal(own, kind(hole.substring(1)));
    } else if (hole.startsWith("@")) {
      return Expressions.column(own, scope, kind(hole.substring(1)));
    } else if (hasSubquery("{" + hole)) {
      return "(" + subquery(own, hole) + ")";
    }
    String operand = Expressions.of(own, scope, kind(hole), depth - 1);
    if (kind(hole) == kind) {
      operandsOfOwnKind.add(operand);
    }
    return operand;
  }

  private String subquery(Dice own, String hole) {
    List<Kind> kinds = Stream.of(hole.split(" ")).skip(1).map(this::kind).toList();
    // DuckDB has no correlated IN of several columns.
    boolean correlated = own.chance(80) && kinds.size() < 2;
    Scope inner = correlated ? scope.correlated() : scope.correlated().uncorrelated();
    return hole.startsWith("scalar")
        ? Queries.scalar(own, inner, kinds.get(0))
        : Queries.of(own, inner, kinds.isEmpty() ? List.of(Kind.INT) : kinds).sql();
  }

  private Kind kind(String name) {
    return variables.containsKey(name) ? variables.get(name) : Kind.valueOf(name);
  }
}
