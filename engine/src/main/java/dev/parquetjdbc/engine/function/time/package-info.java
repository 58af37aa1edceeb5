/** Dates, times, time zones and intervals. */
@NullMarked
package dev.parquetjdbc.engine.function.time;

import org.jspecify.annotations.NullMarked;
