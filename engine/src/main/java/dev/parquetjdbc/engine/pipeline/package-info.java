/**
 * How work is spread over threads. Operators build {@link
 * dev.parquetjdbc.engine.pipeline.Pipeline}s; one that needs all of its input first has the
 * scheduler drain that input into sinks.
 */
@NullMarked
package dev.parquetjdbc.engine.pipeline;

import org.jspecify.annotations.NullMarked;
