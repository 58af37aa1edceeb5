package dev.parquetjdbc.adapter.write.commit;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The system's lock on a file, which it lets go when the process dies. */
final class HeldFile implements AutoCloseable {
  /** Closing any handle to a file drops the process's lock, so only one thread may have one. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel channel;

  private HeldFile(Path path, FileChannel channel) {
    this.path = path;
    this.channel = channel;
  }

  /** Opens or creates the file at a real path, or returns null if another thread has it open. */
  static @Nullable HeldFile open(Path path) {
    if (!OPEN.add(path)) {
      return null;
    }
    try {
      return new HeldFile(
          path,
          FileChannel.open(
              path,
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE,
              LinkOption.NOFOLLOW_LINKS));
    } catch (IOException e) {
      OPEN.remove(path);
      throw Disk.failure("write", path, e);
    }
  }

  boolean tryLock() {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldByAnotherCopyOfTheDriver) {
      return false;
    } catch (IOException e) {
      throw Disk.failure("lock", path, e);
    }
  }

  @Override
  public void close() {
    if (channel.isOpen()) {
      Disk.tryTo(channel::close);
      OPEN.remove(path);
    }
  }
}
