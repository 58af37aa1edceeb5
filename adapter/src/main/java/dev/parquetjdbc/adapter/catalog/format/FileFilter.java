package dev.parquetjdbc.adapter.catalog.format;

import dev.parquetjdbc.vectors.scan.ColumnSummary;
import dev.parquetjdbc.vectors.scan.Match;
import dev.parquetjdbc.vectors.scan.Predicate;
import java.util.List;
import java.util.function.Function;

/**
 * What a scan's rows must satisfy.
 *
 * @param predicate on the declared types; it numbers columns by their place in {@code columns}
 * @param columns the very objects of the snapshot: columns, or fields reached through structs alone
 */
public record FileFilter(Predicate predicate, List<DeclaredField> columns) {
  public static final FileFilter NONE = new FileFilter(Predicate.TRUE, List.of());

  /** Whether any row may pass, of a file or a group of files that the function describes. */
  public boolean mayMatch(Function<DeclaredField, ColumnSummary> summaries) {
    return predicate.match(column -> summaries.apply(columns.get(column))) != Match.NONE;
  }
}
