/**
 * Delta tables. Delta Kernel replays the log, which it reads through our own file access and
 * Parquet reader; the data files that it names are read like any others.
 */
@NullMarked
package dev.parquetjdbc.lake.delta;

import org.jspecify.annotations.NullMarked;
