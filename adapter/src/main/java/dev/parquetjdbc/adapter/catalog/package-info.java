/** Folders and files as tables. Nothing here uses Calcite. */
@NullMarked
package dev.parquetjdbc.adapter.catalog;

import org.jspecify.annotations.NullMarked;
