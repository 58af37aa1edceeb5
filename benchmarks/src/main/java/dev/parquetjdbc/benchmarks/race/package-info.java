/** Times the driver's jar and DuckDB's JDBC driver in turn, and compares their answers. */
@NullMarked
package dev.parquetjdbc.benchmarks.race;

import org.jspecify.annotations.NullMarked;
