/** Result sets: a cursor over batches, and getters that read the vectors in place. */
@NullMarked
package dev.parquetjdbc.result;

import org.jspecify.annotations.NullMarked;
