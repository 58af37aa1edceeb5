/** How SQL types and values appear in JDBC, and how JDBC's values become SQL's. */
@NullMarked
package dev.parquetjdbc.convert;

import org.jspecify.annotations.NullMarked;
