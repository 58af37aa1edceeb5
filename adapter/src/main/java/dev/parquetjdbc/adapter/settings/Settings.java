package dev.parquetjdbc.adapter.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A connection's location and properties, parsed and checked. Paths are absolute. */
public record Settings(
    Path root,
    ReadOptions read,
    int threads,
    int batchSize,
    long memoryLimit,
    Path tempDirectory,
    boolean readOnly,
    List<Path> allowPaths) {
  /**
   * Throws a FaultException that names any unknown property or bad value. Names match in any case.
   */
  public static Settings parse(Path root, Map<String, String> properties) {
    return new SettingsParser(properties).parse(root);
  }
}
