package dev.parquetjdbc.adapter.write.commit;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Steps on the file system, with failures as faults. */
final class Disk {
  private Disk() {}

  /** Something done to a file. */
  interface Step {
    void run() throws IOException;
  }

  static void attempt(String verb, Path path, Step step) {
    try {
      step.run();
    } catch (IOException e) {
      throw failure(verb, path, e);
    }
  }

  static FaultException failure(String verb, Path path, IOException cause) {
    String reason = cause instanceof AccessDeniedException ? "permission denied" : cause.toString();
    return new FaultException(Fault.IO, "Cannot " + verb + " " + path + ": " + reason, cause);
  }

  /** For steps whose failure harms nothing. Returns whether it worked. */
  static boolean tryTo(Step step) {
    try {
      step.run();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  static Path parent(Path path) {
    return requireNonNull(path.getParent());
  }

  static void sync(Path file) {
    attempt(
        "write",
        file,
        () -> {
          try (RandomAccessFile opened = new RandomAccessFile(file.toFile(), "rw")) {
            opened.getFD().sync();
          }
        });
  }

  /**
   * Makes a folder's entries last through a power cut. Windows has no such step, and needs none.
   */
  static void syncFolder(Path folder) {
    tryTo(
        () -> {
          try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
          }
        });
  }

  /** Makes a folder and those above it, durably. */
  static void createFolders(Path folder) {
    if (!Files.isDirectory(folder)) {
      createFolders(parent(folder));
      attempt("create the folder", folder, () -> Files.createDirectories(folder));
      syncFolder(parent(folder));
    }
  }

  /** One rename, which replaces any file at the target. */
  static void rename(Path source, Path target) {
    attempt(
        "move " + source + " to",
        target,
        () -> Files.move(source, target, StandardCopyOption.ATOMIC_MOVE));
  }

  /**
   * Deletes the folders around a file that was removed, while they are empty and below {@code top}.
   */
  static void prune(Path file, Path top) {
    Path folder = parent(file);
    while (!folder.equals(top)
        && !Files.isSymbolicLink(folder)
        && (folder.toFile().delete() || Files.notExists(folder))) {
      folder = parent(folder);
    }
  }
}
