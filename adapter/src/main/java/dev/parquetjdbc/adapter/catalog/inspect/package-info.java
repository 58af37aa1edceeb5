/** Tables that describe tables and files, from their footers alone. */
@NullMarked
package dev.parquetjdbc.adapter.catalog.inspect;

import org.jspecify.annotations.NullMarked;
