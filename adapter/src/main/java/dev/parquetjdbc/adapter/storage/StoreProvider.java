package dev.parquetjdbc.adapter.storage;

import java.util.Set;

/**
 * The plug-in point for where bytes come from. Providers are found by {@link
 * java.util.ServiceLoader}, with the driver's class loader, when a connection first names a URL.
 */
public interface StoreProvider {
  /**
   * What a connection lends to its stores.
   *
   * @param stores says which URLs are allowed, which a store must ask before it is redirected
   */
  record Context(RemoteOptions options, Stores stores, Downloads downloads) {}

  /** The URL schemes that it serves, in lower case. */
  Set<String> schemes();

  /** A store for one connection, which closes it. This must not wait for the network. */
  Store open(Context context);
}
