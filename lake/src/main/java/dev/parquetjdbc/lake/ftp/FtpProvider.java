package dev.parquetjdbc.lake.ftp;

import dev.parquetjdbc.adapter.storage.Store;
import dev.parquetjdbc.adapter.storage.StoreProvider;
import java.util.Set;

/** Serves {@code ftp://} and {@code ftps://} URLs of single files. */
public final class FtpProvider implements StoreProvider {
  @Override
  public Set<String> schemes() {
    return Set.of("ftp", "ftps");
  }

  @Override
  public Store open(Context context) {
    return new FtpStore(context.downloads());
  }
}
