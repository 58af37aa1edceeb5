/** Connections and statements, over an adapter session. */
@NullMarked
package dev.parquetjdbc.jdbc;

import org.jspecify.annotations.NullMarked;
