package dev.parquetjdbc.adapter.write.commit;

import dev.parquetjdbc.adapter.catalog.discovery.Confinement;
import dev.parquetjdbc.adapter.catalog.discovery.Intent;
import dev.parquetjdbc.adapter.storage.FileStamp;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.FaultException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder that no other writer, in any process, is changing. Whoever locks one first clears up
 * after a writer that died in it. Readers take no lock: they leave out what the {@link Intent}
 * lists.
 */
public final class LockedFolder implements AutoCloseable {
  public static final String LOCK_FILE = "_write.lock";

  private static final long POLL_NANOS = 1_000_000;

  private final Path folder;
  private final HeldFile lock;
  private final Confinement confinement;
  private final Cancellation cancellation;

  /** A staged file, and its path to be within the folder. */
  public record Part(Path staged, String name) {}

  private LockedFolder(
      Path folder, HeldFile lock, Confinement confinement, Cancellation cancellation) {
    this.folder = folder;
    this.lock = lock;
    this.confinement = confinement;
    this.cancellation = cancellation;
  }

  /** Like {@link #acquire}, and makes the folder if need be. */
  public static LockedFolder create(
      Path folder, Confinement confinement, Cancellation cancellation) {
    Disk.createFolders(folder);
    return acquire(folder, confinement, cancellation);
  }

  /** Waits for the lock on the folder at a real path. */
  public static LockedFolder acquire(
      Path folder, Confinement confinement, Cancellation cancellation) {
    HeldFile lock = tryToHold(folder.resolve(LOCK_FILE), cancellation);
    while (lock == null) {
      pause(cancellation);
      lock = tryToHold(folder.resolve(LOCK_FILE), cancellation);
    }
    LockedFolder locked = new LockedFolder(folder, lock, confinement, cancellation);
    try {
      locked.recover();
      return locked;
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** Null if another thread has the file, or it is not certain to be the one that is there now. */
  private static @Nullable HeldFile tryToHold(Path file, Cancellation cancellation) {
    FileStamp before = FileStamp.of(file);
    HeldFile held = HeldFile.open(file);
    boolean isHeld = false;
    try {
      while (held != null && !held.tryLock()) {
        pause(cancellation);
      }
      // DROP TABLE may have moved the file to the trash while we waited for it.
      isHeld =
          before.kind() == FileStamp.Kind.FILE
              && Objects.equals(before.fileKey(), FileStamp.of(file).fileKey());
      return isHeld ? held : null;
    } finally {
      if (held != null && !isHeld) {
        held.close();
      }
    }
  }

  private static void pause(Cancellation cancellation) {
    if (Thread.currentThread().isInterrupted()) {
      cancellation.cancel();
    }
    cancellation.check();
    LockSupport.parkNanos(POLL_NANOS);
  }

  /** Removes the files that an intent lists, and then the intent. Readers see no change. */
  private void recover() {
    Intent intent = Intent.in(folder);
    if (intent == null) {
      return;
    }
    List<Path> files = intent.paths(folder);
    Set<Path> changed = new LinkedHashSet<>();
    for (Path file : files) {
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        changed.add(confinement.check(Disk.parent(file)));
        if (intent.trashEntry() == null) {
          Disk.attempt("delete", file, () -> Files.delete(file));
        } else {
          Path target = new Trash(confinement).prepare(intent.trashEntry(), file);
          Disk.attempt("move " + file + " to", target, () -> Files.move(file, target));
          changed.add(Disk.parent(target));
        }
      }
    }
    changed.forEach(Disk::syncFolder);
    files.stream()
        .filter(file -> changed.contains(Disk.parent(file)))
        .forEach(file -> Disk.prune(file, folder));
    dropIntent();
  }

  /**
   * Adds the parts and takes away the {@code replaced} files, all at one moment. Returns a warning
   * if those could not then be moved to the trash.
   */
  public List<String> publish(Staging staging, List<Part> parts, List<String> replaced) {
    Stream.concat(parts.stream().map(Part::name), replaced.stream())
        .map(name -> Disk.parent(folder.resolve(name)))
        .distinct()
        .forEach(confinement::check);
    if (parts.size() == 1 && replaced.isEmpty()) {
      moveIn(parts);
      return List.of();
    }
    try {
      setIntent(new Intent(null, parts.stream().map(Part::name).toList()), staging);
      moveIn(parts);
      if (replaced.isEmpty()) {
        dropIntent();
        return List.of();
      }
      retire(replaced, staging);
    } catch (RuntimeException e) {
      tryToRecover();
      throw e;
    }
    return tryToRecover();
  }

  /** Hides the old files and shows the new, once it is known that the trash can be written. */
  private void retire(List<String> replaced, Staging staging) {
    String entry = Trash.newEntry();
    Path first = new Trash(confinement).prepare(entry, folder.resolve(replaced.get(0)));
    try {
      setIntent(new Intent(entry, replaced), staging);
    } catch (RuntimeException e) {
      Disk.prune(first, confinement.placeOf(folder));
      throw e;
    }
  }

  private List<String> tryToRecover() {
    try {
      recover();
      return List.of();
    } catch (FaultException e) {
      return List.of(
          "The old files are hidden, and the next write will move them to the trash. "
              + e.getMessage());
    }
  }

  private void moveIn(List<Part> parts) {
    Set<Path> changed = new LinkedHashSet<>();
    for (Part part : parts) {
      cancellation.check();
      Path target = folder.resolve(part.name);
      createPartition(Disk.parent(target), changed);
      Disk.rename(part.staged, target);
    }
    changed.forEach(Disk::syncFolder);
  }

  /**
   * Adds the folder, and those around it up to ours, to the ones that are {@code known} to exist.
   */
  private void createPartition(Path partition, Set<Path> known) {
    if (known.add(partition) && !partition.equals(folder)) {
      createPartition(Disk.parent(partition), known);
      Disk.attempt(
          "create the folder",
          partition,
          () -> {
            if (!Files.isDirectory(partition)) {
              Files.createDirectory(partition);
            }
            String actual =
                partition.toRealPath(LinkOption.NOFOLLOW_LINKS).getFileName().toString();
            if (!actual.equals(partition.getFileName().toString())) {
              throw new IOException(
                  "this file system takes it for " + actual + ", which is another value");
            }
          });
    }
  }

  private void setIntent(Intent intent, Staging staging) {
    Path staged =
        staging.write(
            Runnable::run,
            out -> Disk.attempt("write in", folder, () -> out.write(intent.toBytes())));
    Disk.sync(staged);
    Disk.rename(staged, folder.resolve(Intent.FILE_NAME));
    Disk.syncFolder(folder);
  }

  private void dropIntent() {
    Path file = folder.resolve(Intent.FILE_NAME);
    Disk.attempt("delete", file, () -> Files.delete(file));
    Disk.syncFolder(folder);
  }

  /** Moves the whole folder to the trash. */
  public void discard() {
    try {
      new Trash(confinement).discard(folder);
    } catch (FaultException e) {
      // Windows moves no folder in which a file is open, as the lock's is.
      lock.close();
      new Trash(confinement).discard(folder);
    }
  }

  @Override
  public void close() {
    lock.close();
  }
}
