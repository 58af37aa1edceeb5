/** Scalar functions, operators and casts. Each is declared once, with its typing and its manual. */
@NullMarked
package dev.parquetjdbc.engine.function;

import org.jspecify.annotations.NullMarked;
