/** The byte layouts that the writer produces: plain values, runs, dictionaries and Thrift. */
@NullMarked
package dev.parquetjdbc.parquet.write.encoding;

import org.jspecify.annotations.NullMarked;
