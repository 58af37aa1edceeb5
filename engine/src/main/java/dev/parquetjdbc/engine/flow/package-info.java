/** Operators that pass rows on as they are: filters, limits, stored rows and recursion. */
@NullMarked
package dev.parquetjdbc.engine.flow;

import org.jspecify.annotations.NullMarked;
