/**
 * Reads Parquet files as batches of vectors. Start at {@link dev.parquetjdbc.parquet.ParquetFile}.
 */
@NullMarked
package dev.parquetjdbc.parquet;

import org.jspecify.annotations.NullMarked;
