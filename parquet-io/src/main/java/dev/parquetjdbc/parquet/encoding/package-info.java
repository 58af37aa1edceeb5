/**
 * Decodes levels and physical values: booleans and integers as longs, floats as doubles, and the
 * rest as ranges of bytes. Nulls and logical types are the caller's business.
 */
@NullMarked
package dev.parquetjdbc.parquet.encoding;

import org.jspecify.annotations.NullMarked;
