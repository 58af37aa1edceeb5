package dev.parquetjdbc.engine.function;

import java.util.List;

/**
 * What users and tools are told about a function.
 *
 * @param names in lower case; the first is the main one and the rest are aliases
 * @param arguments as the reference shows them, such as {@code text, start[, length]}
 * @param deterministic false if the value can differ between calls or executions, like random and
 *     now
 */
public record FunctionInfo(
    List<String> names,
    Category category,
    String arguments,
    String description,
    boolean deterministic) {
  /** A deterministic function, with its names separated by spaces. */
  public static FunctionInfo of(
      Category category, String names, String arguments, String description) {
    return new FunctionInfo(List.of(names.split(" ")), category, arguments, description, true);
  }

  /** The same function, marked as not deterministic. */
  public FunctionInfo changing() {
    return new FunctionInfo(names, category, arguments, description, false);
  }

  /** The sections of the reference. */
  public enum Category {
    OPERATOR,
    CONDITIONAL,
    NUMERIC,
    STRING,
    DATETIME,
    NESTED,
    JSON,
    SYSTEM,
    AGGREGATE,
    WINDOW
  }
}
