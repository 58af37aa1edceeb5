/** Walks a column chunk's pages, reading and decompressing only those that are opened. */
@NullMarked
package dev.parquetjdbc.parquet.page;

import org.jspecify.annotations.NullMarked;
