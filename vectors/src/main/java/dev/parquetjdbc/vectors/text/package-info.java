/** Values as text and as JSON: the one rendering behind casts, {@code getString} and the shell. */
@NullMarked
package dev.parquetjdbc.vectors.text;

import org.jspecify.annotations.NullMarked;
