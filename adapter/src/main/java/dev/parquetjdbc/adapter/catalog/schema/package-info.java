/** A table's columns: united from its files' columns and paths, and shown as the properties ask. */
@NullMarked
package dev.parquetjdbc.adapter.catalog.schema;

import org.jspecify.annotations.NullMarked;
