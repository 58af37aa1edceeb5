/**
 * GROUP BY and DISTINCT: hash aggregation, and the stages that grouping sets and DISTINCT calls
 * need.
 */
@NullMarked
package dev.parquetjdbc.engine.group;

import org.jspecify.annotations.NullMarked;
