/** Generates the data sets, and rewrites them as other writers leave them. */
@NullMarked
package dev.parquetjdbc.benchmarks.data;

import org.jspecify.annotations.NullMarked;
