/** A step of the build that runs on compiled classes. Nothing here is in the driver. */
@NullMarked
package dev.parquetjdbc.outliner;

import org.jspecify.annotations.NullMarked;
