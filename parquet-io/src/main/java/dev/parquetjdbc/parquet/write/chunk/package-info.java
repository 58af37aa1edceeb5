/** Turns one leaf column of one row group into pages, with their statistics and bloom filter. */
@NullMarked
package dev.parquetjdbc.parquet.write.chunk;

import org.jspecify.annotations.NullMarked;
