/**
 * Results as Apache Arrow batches. {@link dev.parquetjdbc.arrow.ArrowExport} is the API; a {@code
 * Column} for each of Arrow's layouts copies the engine's vectors into Arrow's buffers.
 */
@NullMarked
package dev.parquetjdbc.arrow;

import org.jspecify.annotations.NullMarked;
