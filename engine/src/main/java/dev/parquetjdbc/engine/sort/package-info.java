/** Stable sorting: of rows in memory, of pipelines of any size, and of just their first rows. */
@NullMarked
package dev.parquetjdbc.engine.sort;

import org.jspecify.annotations.NullMarked;
