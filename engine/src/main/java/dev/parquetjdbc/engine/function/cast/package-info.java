/** CAST and TRY_CAST between any two types that allow it. */
@NullMarked
package dev.parquetjdbc.engine.function.cast;

import org.jspecify.annotations.NullMarked;
