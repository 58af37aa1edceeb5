/** Finding equal keys: their hashes, a table that numbers them, and partitions that split them. */
@NullMarked
package dev.parquetjdbc.engine.hash;

import org.jspecify.annotations.NullMarked;
