package dev.parquetjdbc.differential;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** Decides whether the driver may cache a folder, which it does only once the files are old. */
public final class Folders {
  private Folders() {}

  public static void allowCaching(Path folder) throws IOException {
    setModified(folder, Instant.now().minus(Duration.ofHours(1)));
  }

  public static void preventCaching(Path folder) throws IOException {
    setModified(folder, Instant.now().plus(Duration.ofHours(1)));
  }

  private static void setModified(Path folder, Instant time) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.toList()) {
        Files.setLastModifiedTime(path, FileTime.from(time));
      }
    }
  }
}
