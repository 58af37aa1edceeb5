package dev.parquetjdbc.adapter.catalog.discovery;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** The files that the {@link Intent}s met during one look at the disk keep out of tables. */
final class Intents {
  private final Set<Path> folders = new HashSet<>();
  private final Set<Path> hidden = new HashSet<>();
  private final Surroundings surroundings = new Surroundings();

  void read(Path folder) {
    readReal(Surroundings.realPath(folder));
  }

  /** Reads the intents of the folders around a path, since it may be a part of a table. */
  void readAbove(Path path) {
    Path above = surroundings.target(path).getParent();
    while (above != null && readReal(above)) {
      above = above.getParent();
    }
  }

  /** Returns false if the folder has been read before. */
  private boolean readReal(Path folder) {
    if (!folders.add(folder)) {
      return false;
    }
    Intent intent = Intent.in(folder);
    if (intent != null) {
      intent.paths(folder).forEach(file -> hidden.add(place(file)));
    }
    return true;
  }

  boolean hide(Path file) {
    return !hidden.isEmpty() && hidden.contains(place(file));
  }

  private static Path place(Path file) {
    return Surroundings.realPath(requireNonNull(file.getParent())).resolve(file.getFileName());
  }

  /** Whether no write can have begun or ended of late in any of the folders that were read. */
  boolean foldersAreSettled() {
    return hidden.isEmpty() && folders.stream().allMatch(folder -> FileStamp.of(folder).settled());
  }
}
