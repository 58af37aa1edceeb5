package dev.parquetjdbc.adapter.write.commit;

import dev.parquetjdbc.adapter.catalog.discovery.Confinement;
import dev.parquetjdbc.vectors.Fault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;

/** Where replaced and dropped files go: {@code _trash/ENTRY/}, under their paths from the root. */
public final class Trash {
  private static final String FOLDER = "_trash";

  private final Confinement confinement;

  public Trash(Confinement confinement) {
    this.confinement = confinement;
  }

  /** A name for one statement's files, which starts with the time in UTC. */
  static String newEntry() {
    return DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS'Z'", Locale.ROOT)
            .format(OffsetDateTime.now(ZoneOffset.UTC))
        + "-"
        + UUID.randomUUID().toString().substring(0, 8);
  }

  /** Where a file or folder goes, with the folders above that made. Its parent's path is real. */
  Path prepare(String entry, Path path) {
    Path place = confinement.placeOf(path);
    Path target;
    if (Files.isDirectory(place)) {
      target = place.resolve(FOLDER).resolve(entry).resolve(place.relativize(path));
      confinement.check(Disk.parent(target));
    } else if (Files.isSymbolicLink(place.resolveSibling(FOLDER))) {
      throw Fault.ACCESS_DENIED.error(
          "%s is a link, which may lead anywhere", place.resolveSibling(FOLDER));
    } else {
      target = place.resolveSibling(FOLDER).resolve(entry).resolve(place.getFileName());
    }
    Disk.createFolders(Disk.parent(target));
    return target;
  }

  /** Moves a file, link or folder to an entry of its own, in one rename. */
  public void discard(Path path) {
    Path target = prepare(newEntry(), path);
    Disk.rename(path, target);
    Disk.syncFolder(Disk.parent(target));
    Disk.syncFolder(Disk.parent(path));
  }

  /** Keeps a file that is about to be replaced, and leaves it in place until then. */
  void keep(Path file) {
    Path target = prepare(newEntry(), file);
    if (!Disk.tryTo(() -> Files.createLink(target, file))) {
      Disk.attempt(
          "copy " + file + " to",
          target,
          () -> Files.copy(file, target, StandardCopyOption.COPY_ATTRIBUTES));
      Disk.sync(target);
    }
    Disk.syncFolder(Disk.parent(target));
  }
}
