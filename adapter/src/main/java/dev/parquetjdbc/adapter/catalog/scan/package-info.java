/** A table's files as splits for the engine: pruned, converted, and served from the cache. */
@NullMarked
package dev.parquetjdbc.adapter.catalog.scan;

import org.jspecify.annotations.NullMarked;
