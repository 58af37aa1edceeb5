/** Which files make which table: walks folders, groups their entries and expands patterns. */
@NullMarked
package dev.parquetjdbc.adapter.catalog.discovery;

import org.jspecify.annotations.NullMarked;
