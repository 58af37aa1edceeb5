/**
 * What the engine is asked to do. A plan is immutable and names no files or parameter values, so it
 * can be cached and run again. Expressions in it are over the input's columns and not yet
 * simplified.
 */
@NullMarked
package dev.parquetjdbc.engine.plan;

import org.jspecify.annotations.NullMarked;
