package dev.parquetjdbc.lake.ftp;

import dev.parquetjdbc.adapter.storage.Attempt;
import dev.parquetjdbc.adapter.storage.Downloads;
import dev.parquetjdbc.adapter.storage.FileStamp;
import dev.parquetjdbc.adapter.storage.Store;
import dev.parquetjdbc.adapter.storage.Url;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/**
 * Downloads each file once, and again when its size or time changes. FTP can start a transfer
 * anywhere, but can neither end one short of dropping the connection nor pin a version.
 */
final class FtpStore implements Store {
  private final Downloads downloads;

  FtpStore(Downloads downloads) {
    this.downloads = downloads;
  }

  @Override
  public boolean exists(Url file, Attempt attempt) throws IOException {
    try (FtpSession session = FtpSession.open(file, attempt)) {
      return session.describe() != null;
    }
  }

  @Override
  public FileStamp stat(Url file, Attempt attempt) throws IOException {
    try (FtpSession session = FtpSession.open(file, attempt)) {
      FtpSession.Description before = session.describe();
      if (before == null) {
        return FileStamp.ABSENT;
      }
      boolean isSettled = before.modified() != null && FileStamp.isSettled(before.modified());
      String version = isSettled ? before.toString() : null;
      FileStamp copy = downloads.find(file, version);
      if (copy != null) {
        return copy;
      }
      try (InputStream content = session.retrieve()) {
        return downloads.keep(
            file, version, content, attempt, size -> confirm(session, before, size));
      }
    }
  }

  /** A data connection ends in the same way whether or not all of the file came through it. */
  private static void confirm(FtpSession session, FtpSession.Description before, long size)
      throws IOException {
    session.completeTransfer();
    if (!before.equals(session.describe())) {
      throw new IOException("the file changed while it was being downloaded");
    }
    if (before.size() != null && before.size() != size) {
      throw new EOFException("the transfer was cut short");
    }
  }

  @Override
  public InputStream read(Url file, FileStamp version, long position, int length, Attempt attempt) {
    throw new IllegalStateException("Every file is read from its download");
  }

  @Override
  public void close() {}
}
