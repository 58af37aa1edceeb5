package dev.parquetjdbc.adapter.sql.resolve;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that a query inherits.
 *
 * @param schema where bare table names are looked up
 * @param withItems innermost first
 */
record Surroundings(
    Resolution resolution, String schema, List<WithItem> withItems, @Nullable Enclosing enclosing) {
  Surroundings inside(Enclosing inner) {
    return new Surroundings(resolution, schema, withItems, inner);
  }

  Enclosing enclose(From from) {
    return new Enclosing(from, enclosing);
  }

  Surroundings with(WithItem item) {
    return new Surroundings(
        resolution, schema, Stream.concat(Stream.of(item), withItems.stream()).toList(), enclosing);
  }
}
