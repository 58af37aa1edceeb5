package dev.parquetjdbc.adapter.write.commit;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;

/** Publishes one staged file, which one step can do. */
public final class SingleFiles {
  private SingleFiles() {}

  /** Returns false, having changed nothing, if something is at the target. */
  public static boolean create(Path staged, Path target) {
    Disk.createFolders(Disk.parent(target));
    try {
      // Unlike a rename, a link fails if another process has just taken the name.
      if (!Disk.tryTo(() -> Files.createLink(target, staged))) {
        Files.move(staged, target);
      }
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (IOException e) {
      throw Disk.failure("write", target, e);
    }
    Disk.syncFolder(Disk.parent(target));
    return true;
  }

  /** Like {@link #supersede}, with the old file, if there is one, kept in the trash. */
  public static void replace(Path staged, Path target, Trash trash) {
    if (!create(staged, target)) {
      trash.keep(target);
      supersede(staged, target);
    }
  }

  /**
   * Takes the place of a file, and its owner and permissions. The caller holds the folder's lock.
   */
  public static void supersede(Path staged, Path target) {
    PosixFileAttributeView view = Files.getFileAttributeView(staged, PosixFileAttributeView.class);
    if (view != null) {
      Disk.attempt(
          "replace",
          target,
          () -> {
            PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
            Disk.tryTo(() -> view.setGroup(old.group()));
            view.setPermissions(old.permissions());
            Disk.tryTo(() -> view.setOwner(old.owner()));
          });
    }
    Disk.rename(staged, target);
    Disk.syncFolder(Disk.parent(target));
  }
}
