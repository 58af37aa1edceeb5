/** The compression codecs: native where a library loads, in Java otherwise. */
@NullMarked
package dev.parquetjdbc.parquet.codec;

import org.jspecify.annotations.NullMarked;
