package dev.parquetjdbc.adapter.storage.http;

import dev.parquetjdbc.adapter.storage.Store;
import dev.parquetjdbc.adapter.storage.StoreProvider;
import java.util.Set;

/** The store that every jar has. */
public final class HttpProvider implements StoreProvider {
  @Override
  public Set<String> schemes() {
    return Set.of("http", "https");
  }

  @Override
  public Store open(Context context) {
    return new HttpStore(context);
  }
}
