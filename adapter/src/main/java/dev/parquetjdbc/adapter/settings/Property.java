package dev.parquetjdbc.adapter.settings;

import dev.parquetjdbc.vectors.Batch;
import java.util.List;

/** Every connection property. An empty default is worked out when connecting. */
public enum Property {
  ON_MISMATCH(
      "onMismatch", "What to do with files whose columns differ", "union", "first", "skip", "fail"),
  ON_BAD_FILE("onBadFile", "What to do with a file whose footer cannot be read", "fail", "skip"),
  TABLES("tables", "How files are grouped into tables", "auto", "files", "one"),
  NESTED("nested", "How lists, maps and structs are shown", "native", "json", "flatten"),
  LIST_SEPARATOR("listSeparator", "What joins a list's elements under nested=flatten", ";"),
  BINARY_AS_STRING(
      "binaryAsString", "Whether unannotated byte arrays are VARCHAR", "false", "true"),
  UUID_AS_STRING("uuidAsString", "Whether UUID columns are VARCHAR", "false", "true"),
  TIME_ZONE("timeZone", "The zone in which instants meet local times", "UTC"),
  INSTANTS(
      "instants",
      "Whether instants are TIMESTAMP WITH TIME ZONE or local TIMESTAMP",
      "zoned",
      "local"),
  VERIFY_CHECKSUMS(
      "verifyChecksums", "Whether page checksums are checked where present", "true", "false"),
  THREADS("threads", "The most threads that one statement uses; all cores by default", ""),
  BATCH_SIZE("batchSize", "The rows in one batch", Integer.toString(Batch.DEFAULT_ROWS)),
  MEMORY_LIMIT(
      "memoryLimit",
      "The memory that statements may hold, such as 512MB; half the heap by default",
      ""),
  TEMP_DIRECTORY(
      "tempDirectory", "Where work that exceeds memoryLimit spills; the JVM's by default", ""),
  READ_ONLY("readOnly", "Whether every write is refused", "false", "true"),
  ALLOW_PATHS("allowPaths", "Places outside the root that SQL may name, separated by commas", "");

  private final String key;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> values;

  Property(String key, String description, String... defaultThenOtherChoices) {
    this.key = key;
    this.description = description;
    this.values = List.of(defaultThenOtherChoices);
  }

  public String key() {
    return key;
  }

  public String description() {
    return description;
  }

  public String defaultValue() {
    return values.get(0);
  }

  /** The only values allowed, or none if the value is free. */
  public List<String> choices() {
    return values.size() > 1 ? values : List.of();
  }
}
