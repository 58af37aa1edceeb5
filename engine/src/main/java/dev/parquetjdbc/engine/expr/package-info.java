/** Scalar expressions: their trees, their simplification and their evaluation a batch at a time. */
@NullMarked
package dev.parquetjdbc.engine.expr;

import org.jspecify.annotations.NullMarked;
