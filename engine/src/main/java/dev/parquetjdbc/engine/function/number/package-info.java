/** Arithmetic and mathematical functions. */
@NullMarked
package dev.parquetjdbc.engine.function.number;

import org.jspecify.annotations.NullMarked;
