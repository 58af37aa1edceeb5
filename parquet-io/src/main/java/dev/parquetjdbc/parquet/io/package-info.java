/** Where a file's bytes come from, and the pooled buffers that they are read into. */
@NullMarked
package dev.parquetjdbc.parquet.io;

import org.jspecify.annotations.NullMarked;
