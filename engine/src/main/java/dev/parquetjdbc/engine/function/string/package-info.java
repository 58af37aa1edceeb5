/** Functions on text and binary values, and pattern matching. */
@NullMarked
package dev.parquetjdbc.engine.function.string;

import org.jspecify.annotations.NullMarked;
