/** Aggregate functions. Each is declared once, and keeps its state for many groups in arrays. */
@NullMarked
package dev.parquetjdbc.engine.aggregate;

import org.jspecify.annotations.NullMarked;
