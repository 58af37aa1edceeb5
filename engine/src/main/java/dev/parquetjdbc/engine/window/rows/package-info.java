/** Sorted rows that can be read by position, whether they are in memory or on disk. */
@NullMarked
package dev.parquetjdbc.engine.window.rows;

import org.jspecify.annotations.NullMarked;
