/** Steps of the build that rewrite compiled classes. Nothing here is in the driver. */
@NullMarked
package dev.parquetjdbc.build;

import org.jspecify.annotations.NullMarked;
