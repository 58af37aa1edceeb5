/**
 * Writes batches as Parquet files. Start from {@link dev.parquetjdbc.parquet.write.ParquetWriter}.
 */
@NullMarked
package dev.parquetjdbc.parquet.write;

import org.jspecify.annotations.NullMarked;
