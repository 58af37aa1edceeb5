/** The command line of the benchmarks. */
@NullMarked
package dev.parquetjdbc.benchmarks;

import org.jspecify.annotations.NullMarked;
