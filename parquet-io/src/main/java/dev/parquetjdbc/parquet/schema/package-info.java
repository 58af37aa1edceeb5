/** A file's schema as SQL types, with the levels that say where each value belongs. */
@NullMarked
package dev.parquetjdbc.parquet.schema;

import org.jspecify.annotations.NullMarked;
