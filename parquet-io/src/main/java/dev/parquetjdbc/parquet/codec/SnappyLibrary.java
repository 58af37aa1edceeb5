package dev.parquetjdbc.parquet.codec;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyNative;

/**
 * Loads snappy-java's native code. Its own loader keeps the unpacked file until the JVM exits, logs
 * when it fails and may set system properties, none of which suits a guest.
 */
final class SnappyLibrary {
  private SnappyLibrary() {}

  /** The library, or null where it cannot load. */
  static @Nullable SnappyNative load() {
    String name = System.mapLibraryName("snappyjava");
    try (InputStream code =
        SnappyNative.class.getResourceAsStream("native/" + platform() + "/" + name)) {
      if (code == null) {
        return null;
      }
      link(code, name);
      SnappyNative library = new SnappyNative();
      return library.maxCompressedLength(0) > 0 ? library : null;
    } catch (IOException | LinkageError | RuntimeException unavailable) {
      return null;
    }
  }

  private static void link(InputStream code, String name) throws IOException {
    Path file = Files.createTempFile("parquet-", name);
    try {
      try (OutputStream out = Files.newOutputStream(file)) {
        code.transferTo(out);
      }
      System.load(file.toAbsolutePath().toString());
    } finally {
      if (!file.toFile().delete()) {
        file.toFile().deleteOnExit(); // Windows keeps a loaded library's file locked.
      }
    }
  }

  private static String platform() {
    String system = System.getProperty("os.name", "");
    String processor = System.getProperty("os.arch", "").replace("amd64", "x86_64");
    if (system.startsWith("Windows")) {
      return "Windows/" + processor;
    }
    if (system.startsWith("Mac")) {
      return "Mac/" + processor;
    }
    boolean musl = new File("/lib/ld-musl-" + processor + ".so.1").exists();
    return system + "/" + processor + (musl ? "-musl" : "");
  }
}
