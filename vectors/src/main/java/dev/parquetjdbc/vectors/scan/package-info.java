/**
 * What the reader and the engine agree on in order to read less: predicates that prune, summaries
 * of what a part of a file may hold, and cursors that decode a column only for the rows still
 * wanted.
 */
@NullMarked
package dev.parquetjdbc.vectors.scan;

import org.jspecify.annotations.NullMarked;
