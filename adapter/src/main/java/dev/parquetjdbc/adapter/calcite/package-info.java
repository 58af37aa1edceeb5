/** The same tables for any Calcite application, which runs all but the scans itself. */
@NullMarked
package dev.parquetjdbc.adapter.calcite;

import org.jspecify.annotations.NullMarked;
