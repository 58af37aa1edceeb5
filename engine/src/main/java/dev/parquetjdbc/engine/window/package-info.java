/** Window functions and the operator that evaluates them. */
@NullMarked
package dev.parquetjdbc.engine.window;

import org.jspecify.annotations.NullMarked;
