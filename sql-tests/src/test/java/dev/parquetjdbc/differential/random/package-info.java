/** Seeded random queries over seeded random tables, each with one right answer. */
@NullMarked
package dev.parquetjdbc.differential.random;

import org.jspecify.annotations.NullMarked;
