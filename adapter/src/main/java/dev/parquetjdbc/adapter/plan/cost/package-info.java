/** Estimates of sizes, and the choices that depend on them. */
@NullMarked
package dev.parquetjdbc.adapter.plan.cost;

import org.jspecify.annotations.NullMarked;
