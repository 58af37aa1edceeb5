/**
 * Column types and the few physical forms that hold their values.
 *
 * <p>A vector does not know its type: {@link dev.parquetjdbc.vectors.DataType} says what its
 * numbers or bytes mean. Vectors are never changed once made, but their arrays are usually on loan
 * from a {@link dev.parquetjdbc.vectors.Scratch} or a page buffer, so a batch is valid only until
 * the next pull from its stream. Whoever keeps one longer copies it.
 */
@NullMarked
package dev.parquetjdbc.vectors;

import org.jspecify.annotations.NullMarked;
