/**
 * Rows that operators keep: in memory while the budget allows, and in temporary files after that.
 */
@NullMarked
package dev.parquetjdbc.engine.spill;

import org.jspecify.annotations.NullMarked;
