/** Operators that need no hash table: unnesting, ASOF joins and sampling. */
@NullMarked
package dev.parquetjdbc.engine.relational;

import org.jspecify.annotations.NullMarked;
