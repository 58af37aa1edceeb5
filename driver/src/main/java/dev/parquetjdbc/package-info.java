/**
 * The two ways in: {@link dev.parquetjdbc.ParquetDriver} and {@link
 * dev.parquetjdbc.ParquetDataSource}.
 */
@NullMarked
package dev.parquetjdbc;

import org.jspecify.annotations.NullMarked;
