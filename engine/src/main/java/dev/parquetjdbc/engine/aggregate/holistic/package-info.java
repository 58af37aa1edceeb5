/** Aggregates whose state grows with their input: lists, quantiles, frequencies and sketches. */
@NullMarked
package dev.parquetjdbc.engine.aggregate.holistic;

import org.jspecify.annotations.NullMarked;
