/**
 * Reading tables: pruning by summaries, filtering before decoding, and answering from summaries
 * alone.
 */
@NullMarked
package dev.parquetjdbc.engine.scan;

import org.jspecify.annotations.NullMarked;
