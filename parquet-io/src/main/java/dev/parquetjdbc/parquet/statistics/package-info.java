/** Decides what a file's statistics can be trusted for. Nothing else interprets them. */
@NullMarked
package dev.parquetjdbc.parquet.statistics;

import org.jspecify.annotations.NullMarked;
