/** {@link java.sql.DatabaseMetaData}: fixed answers, and listings that read no rows. */
@NullMarked
package dev.parquetjdbc.metadata;

import org.jspecify.annotations.NullMarked;
