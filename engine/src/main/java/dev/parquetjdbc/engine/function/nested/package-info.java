/** Arrays, maps and rows. */
@NullMarked
package dev.parquetjdbc.engine.function.nested;

import org.jspecify.annotations.NullMarked;
