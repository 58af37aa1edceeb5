package dev.parquetjdbc.adapter.catalog.format;

import java.time.Instant;

/** Which version of a table is wanted. */
public sealed interface AsOf {
  AsOf LATEST = new Latest();

  /** The current version. */
  record Latest() implements AsOf {}

  /** A version by its number, or by any name that the format knows, such as a tag's. */
  record Version(String name) implements AsOf {}

  /** The version that was current at a time. */
  record Time(Instant instant) implements AsOf {}
}
