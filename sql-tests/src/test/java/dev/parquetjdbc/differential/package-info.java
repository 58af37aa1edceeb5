/** What the suites that compare the driver with DuckDB share: the oracle, answers and tallies. */
@NullMarked
package dev.parquetjdbc.differential;

import org.jspecify.annotations.NullMarked;
