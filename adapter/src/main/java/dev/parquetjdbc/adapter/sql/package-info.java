/**
 * From SQL text to an engine plan: {@code parser} reads it, {@code bind} resolves its names and
 * types into the relational expressions of {@code algebra}, and the optimiser takes those.
 */
@NullMarked
package dev.parquetjdbc.adapter.sql;

import org.jspecify.annotations.NullMarked;
