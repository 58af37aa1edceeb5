package dev.parquetjdbc.adapter.storage;

import dev.parquetjdbc.vectors.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One connection's way to the files of some URL schemes. Any thread may use it.
 *
 * <p>Each call makes one try, and may block: the caller retries, times out and cancels. An {@link
 * IOException} is a passing fault, and a {@link FaultException} is final. The message of either is
 * shown to users, and so must hold no secret.
 */
public interface Store extends AutoCloseable {
  /**
   * Part of a listing.
   *
   * @param entries by their paths from the folder; a path that ends in a slash is a folder's
   * @param next continues the listing, or is null at its end
   */
  record Page(Map<String, FileStamp> entries, @Nullable String next) {}

  /**
   * A file's present version, or {@link FileStamp#ABSENT}. A store that cannot read ranges of the
   * file returns what {@link Downloads#keep} does, and is then not asked to {@link #read}.
   */
  FileStamp stat(Url file, Attempt attempt) throws IOException;

  /** Whether there is such a file, without downloading it. */
  default boolean exists(Url file, Attempt attempt) throws IOException {
    return stat(file, attempt).kind() != FileStamp.Kind.ABSENT;
  }

  /** A range of a file. Throws {@link FileChanged} rather than give another version's bytes. */
  InputStream read(Url file, FileStamp version, long position, int length, Attempt attempt)
      throws IOException;

  default boolean canList() {
    return false;
  }

  /**
   * A page of what is in a folder or, if {@code deep}, of every file below it.
   *
   * @param start with which the entries must start; may be empty
   */
  default Page list(Url folder, String start, boolean deep, @Nullable String from, Attempt attempt)
      throws IOException {
    throw Fault.UNSUPPORTED.error("%s cannot be listed: its URLs name single files", folder);
  }

  /** Ends its connections and threads. */
  @Override
  void close();
}
