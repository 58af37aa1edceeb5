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
  private final Map<Path, Optional<FaultException>> probed = new HashMap<>();
  private final Map<Path, Optional<FaultException>> listed = new HashMap<>();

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
    boolean isListed = isFile;
    for (Path below = target; below.getParent() != null; below = below.getParent()) {
      isListed |= FileNames.isPartition(FileNames.of(below));
      Optional<FaultException> refusal =
          isListed
              ? listed.computeIfAbsent(below.getParent(), Surroundings::list)
              : probed.computeIfAbsent(
                  below.getParent(), path -> Optional.ofNullable(TableFormats.probe(path)));
      if (refusal.isPresent()) {
        return refusal.get();
      }
      isListed = false;
    }
    return null;
  }

  /** Commit records lie beside files or their partitions, under names that cannot be guessed. */
  private static Optional<FaultException> list(Path path) {
    Folder folder = Files.isReadable(path) ? Folder.at(path) : null;
    return Optional.ofNullable(
        folder == null ? TableFormats.probe(path) : TableFormats.refusal(folder));
  }
}
