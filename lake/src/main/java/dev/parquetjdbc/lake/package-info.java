/** The plug-ins of the larger jar: object stores, file servers and table formats. */
@NullMarked
package dev.parquetjdbc.lake;

import org.jspecify.annotations.NullMarked;
