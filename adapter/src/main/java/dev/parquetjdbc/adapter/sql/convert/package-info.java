/** Calcite's validator and converter, set up to turn a resolved query into relational algebra. */
@NullMarked
package dev.parquetjdbc.adapter.sql.convert;

import org.jspecify.annotations.NullMarked;
