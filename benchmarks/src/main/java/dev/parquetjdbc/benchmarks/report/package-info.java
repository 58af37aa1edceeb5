/** Keeps the race's figures, and makes the documentation's chart and table of them. */
@NullMarked
package dev.parquetjdbc.benchmarks.report;

import org.jspecify.annotations.NullMarked;
