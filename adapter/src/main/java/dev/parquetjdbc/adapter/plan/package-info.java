/** From Calcite's relational algebra to an optimised engine plan. */
@NullMarked
package dev.parquetjdbc.adapter.plan;

import org.jspecify.annotations.NullMarked;
