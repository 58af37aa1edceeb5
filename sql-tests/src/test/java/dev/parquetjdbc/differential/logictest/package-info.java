/** Runs SQLite's sqllogictest corpus, with its tables written as Parquet. */
@NullMarked
package dev.parquetjdbc.differential.logictest;

import org.jspecify.annotations.NullMarked;
