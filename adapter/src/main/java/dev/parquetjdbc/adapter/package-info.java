/**
 * What the driver talks to: a {@link dev.parquetjdbc.adapter.Session} that lists tables and
 * prepares statements. Nothing here names a Calcite class, so connecting does not load the planner.
 */
@NullMarked
package dev.parquetjdbc.adapter;

import org.jspecify.annotations.NullMarked;
