/** Gives physical values their logical meaning: signs, units, calendars and byte layouts. */
@NullMarked
package dev.parquetjdbc.parquet.conversion;

import org.jspecify.annotations.NullMarked;
