/** Finds the rows of a row group that a predicate may accept, without reading its data pages. */
@NullMarked
package dev.parquetjdbc.parquet.pruning;

import org.jspecify.annotations.NullMarked;
