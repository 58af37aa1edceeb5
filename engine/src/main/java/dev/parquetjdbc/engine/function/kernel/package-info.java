/** What a function is declared and implemented with: typing, arguments, nulls and boxed rows. */
@NullMarked
package dev.parquetjdbc.engine.function.kernel;

import org.jspecify.annotations.NullMarked;
