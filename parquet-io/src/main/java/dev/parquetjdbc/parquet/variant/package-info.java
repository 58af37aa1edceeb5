/** Renders VARIANT values, shredded or not, as JSON text. */
@NullMarked
package dev.parquetjdbc.parquet.variant;

import org.jspecify.annotations.NullMarked;
