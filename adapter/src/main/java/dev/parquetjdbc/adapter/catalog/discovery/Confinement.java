package dev.parquetjdbc.adapter.catalog.discovery;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.adapter.settings.Settings;
import dev.parquetjdbc.vectors.Fault;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Keeps the paths that SQL names inside the root and {@code allowPaths}. */
public final class Confinement {
  private final Path base;
  private final List<Path> places = new ArrayList<>();

  public Confinement(Settings settings) {
    Path root = settings.root();
    base =
        FileStamp.of(root).kind() == FileStamp.Kind.FILE ? requireNonNull(root.getParent()) : root;
    places.add(root);
    places.addAll(settings.allowPaths());
  }

  /**
   * The absolute form of a path, which need not exist. Each {@code ..} is taken out before the file
   * system sees it, so none can climb out of the far end of a link.
   */
  public Path resolve(String text) {
    try {
      return check(base.resolve(text).normalize());
    } catch (InvalidPathException e) {
      throw Fault.INVALID_ARGUMENT.error("'%s' is not a path: %s", text, e.getReason());
    }
  }

  /** Returns the path, unless it leads somewhere that is not allowed. */
  public Path check(Path path) {
    // The spelling is checked first, since merely looking at a network path makes a connection.
    boolean spelledInside =
        places.stream()
            .anyMatch(
                place -> path.startsWith(place) || path.startsWith(Surroundings.realPath(place)));
    if (spelledInside) {
      Path target = Surroundings.realPath(path);
      if (!dangles(target)
          && places.stream().anyMatch(place -> target.startsWith(Surroundings.realPath(place)))) {
        return path;
      }
    }
    throw Fault.ACCESS_DENIED.error(
        "%s leads outside the connection's folder. Add its place to the property allowPaths", path);
  }

  /** Where an allowed path really leads, as far as it exists. */
  public Path target(Path path) {
    return Surroundings.realPath(check(path));
  }

  /** The real path of the root or, failing that, of the allowed place, that holds a real path. */
  public Path placeOf(Path target) {
    return places.stream()
        .map(Surroundings::realPath)
        .filter(target::startsWith)
        .findFirst()
        .orElseThrow();
  }

  /** Whether a link is left unresolved, which would lead anywhere once its target was made. */
  private static boolean dangles(Path target) {
    Path last = target;
    while (last != null && !Files.exists(last, LinkOption.NOFOLLOW_LINKS)) {
      last = last.getParent();
    }
    return last != null && Files.isSymbolicLink(last);
  }

  /** A path as the user would write it: from the root if it is inside. */
  String nameOf(Path path) {
    Path shown = path.startsWith(base) ? base.relativize(path) : path;
    return shown.toString().replace(path.getFileSystem().getSeparator(), "/");
  }
}
