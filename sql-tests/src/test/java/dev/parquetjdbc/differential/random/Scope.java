package dev.parquetjdbc.differential.random;

import java.util.List;
import java.util.stream.Stream;

/**
 * What one place in a query can refer to, and how much more it may hold.
 *
 * @param tables the stored tables and the WITH items
 * @param columns those of the nearest FROM clause
 * @param computed aggregates, window calls and grouped expressions, which sub-queries cannot see
 * @param outer the columns of enclosing queries
 * @param depth how many more levels of sub-query may follow
 * @param rows about how many rows a FROM clause here may yield
 */
record Scope(
    List<Relation> tables,
    List<Column> columns,
    List<Column> computed,
    List<Column> outer,
    int depth,
    int rows) {
  private static final int SUBQUERY_ROWS = 60;

  static Scope of(List<Relation> tables, int depth, int rows) {
    return new Scope(tables, List.of(), List.of(), List.of(), depth, rows);
  }

  static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  Scope withTable(Relation table) {
    return new Scope(concat(tables, List.of(table)), columns, computed, outer, depth, rows);
  }

  Scope withColumns(List<Column> visible) {
    return new Scope(tables, visible, List.of(), outer, depth, rows);
  }

  Scope withComputed(List<Column> more) {
    return new Scope(tables, columns, concat(computed, more), outer, depth, rows);
  }

  Scope withRows(int most) {
    return new Scope(tables, columns, computed, outer, depth, most);
  }

  Scope withoutSubqueries() {
    return new Scope(tables, columns, computed, outer, 0, rows);
  }

  Scope uncorrelated() {
    return new Scope(tables, columns, computed, List.of(), depth, rows);
  }

  /** The scope of a query in FROM or WITH, which does not see its neighbours. */
  Scope derived() {
    return new Scope(tables, List.of(), List.of(), outer, depth - 1, rows);
  }

  /** The scope of a query that runs for each row of this one. */
  Scope correlated() {
    return new Scope(
        tables, List.of(), List.of(), concat(outer, columns), depth - 1, SUBQUERY_ROWS);
  }
}
