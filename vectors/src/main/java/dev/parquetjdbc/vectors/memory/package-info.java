/** The JVM-wide memory budget that readers, operators and caches share. */
@NullMarked
package dev.parquetjdbc.vectors.memory;

import org.jspecify.annotations.NullMarked;
