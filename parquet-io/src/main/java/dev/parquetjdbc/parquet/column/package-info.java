/** Turns a row group's chunks into vectors: levels, nulls, dictionaries and nested values. */
@NullMarked
package dev.parquetjdbc.parquet.column;

import org.jspecify.annotations.NullMarked;
