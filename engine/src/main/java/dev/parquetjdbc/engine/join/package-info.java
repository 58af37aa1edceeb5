/**
 * Hash joins, of which a nested loop is the case with no keys. One side is built into a table; the
 * other probes it and keeps its order.
 */
@NullMarked
package dev.parquetjdbc.engine.join;

import org.jspecify.annotations.NullMarked;
