/** What the engine needs of a table, wherever its rows are kept. */
@NullMarked
package dev.parquetjdbc.engine.table;

import org.jspecify.annotations.NullMarked;
