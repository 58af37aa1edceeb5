/** Turns the reader's many small reads of a remote file into few requests, made ahead of need. */
@NullMarked
package dev.parquetjdbc.parquet.fetch;

import org.jspecify.annotations.NullMarked;
