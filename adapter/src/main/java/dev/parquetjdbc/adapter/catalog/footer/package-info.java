/** Files' footers, each tied to the version of the file that it was read from. */
@NullMarked
package dev.parquetjdbc.adapter.catalog.footer;

import org.jspecify.annotations.NullMarked;
