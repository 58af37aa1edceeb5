package dev.parquetjdbc.adapter.catalog;

import java.util.function.Predicate;

/**
 * What a listing is for, so that it can skip the rest. Each test must ignore case.
 *
 * @param table whether a table of this name may be wanted
 * @param topSchema whether a wanted schema may be, or lie in, the root's folder of this name
 */
public record WantedNames(Predicate<String> table, Predicate<String> topSchema) {
  public static final WantedNames ALL = new WantedNames(name -> true, name -> true);
}
