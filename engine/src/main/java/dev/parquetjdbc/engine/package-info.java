/** Runs a {@link dev.parquetjdbc.engine.plan.Plan} as pipelines of batches, on every core. */
@NullMarked
package dev.parquetjdbc.engine;

import org.jspecify.annotations.NullMarked;
