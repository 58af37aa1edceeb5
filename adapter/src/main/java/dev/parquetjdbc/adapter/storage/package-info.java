/** Where bytes come from: the local disk, and the stores that a {@code StoreProvider} plugs in. */
@NullMarked
package dev.parquetjdbc.adapter.storage;

import org.jspecify.annotations.NullMarked;
