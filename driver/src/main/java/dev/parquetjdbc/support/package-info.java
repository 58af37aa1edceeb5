/** What every {@code java.sql} class of the driver shares: errors, warnings and unwrapping. */
@NullMarked
package dev.parquetjdbc.support;

import org.jspecify.annotations.NullMarked;
