package dev.parquetjdbc.adapter.catalog.discovery;

import dev.parquetjdbc.vectors.FaultException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What lies above the paths that one statement visits. Each folder is looked at once. */
final class Surroundings {
  private final Map<Path, Path> realFolders = new HashMap<>();
  private final Map<Path, Optional<FaultException>> refusals = new HashMap<>();
  private final Map<Path, Optional<FaultException>> refusalsOfFiles = new HashMap<>();

  /** Where a path leads once links are followed, as far as it exists. */
  static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      Path parent = path.getParent();
      return parent == null ? path : realPath(parent).resolve(path.getFileName());
    }
  }

  /** Like {@link #realPath}, and cheap for many paths in one folder. */
  Path target(Path path) {
    Path parent = path.getParent();
    return parent == null || Files.isSymbolicLink(path)
        ? realPath(path)
        : realFolders.computeIfAbsent(parent, Surroundings::realPath).resolve(path.getFileName());
  }

  /** Why a folder around a real path forbids reading it, or null if none does. */
  @Nullable FaultException refusalAbove(Path target, boolean isFile) {
    Path parent = target.getParent();
    FaultException refusal =
        isFile && parent != null
            ? refusalsOfFiles.computeIfAbsent(parent, Surroundings::list).orElse(null)
            : null;
    for (Path above = parent; refusal == null && above != null; above = above.getParent()) {
      refusal =
          refusals
              .computeIfAbsent(above, path -> Optional.ofNullable(TableFormats.probe(path)))
              .orElse(null);
    }
    return refusal;
  }

  /** Commit records lie beside the files that they list, under names that cannot be guessed. */
  private static Optional<FaultException> list(Path path) {
    return Optional.ofNullable(Files.isReadable(path) ? Folder.at(path) : null)
        .map(TableFormats::refusal);
  }
}
