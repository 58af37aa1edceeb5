/** The JVM's one cache of listings, footers, united schemas and decoded columns. */
@NullMarked
package dev.parquetjdbc.adapter.catalog.cache;

import org.jspecify.annotations.NullMarked;
