/**
 * The plug-in point for table formats, in which a log says which files make a table. A plug-in only
 * interprets its log: the files that it names go through the same reader, pruning and caches as
 * plain ones.
 */
@NullMarked
package dev.parquetjdbc.adapter.catalog.format;

import org.jspecify.annotations.NullMarked;
