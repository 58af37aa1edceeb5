/**
 * What every {@code java.sql} class of the driver shares: errors, warnings, unwrapping and the
 * version.
 */
@NullMarked
package dev.parquetjdbc.support;

import org.jspecify.annotations.NullMarked;
