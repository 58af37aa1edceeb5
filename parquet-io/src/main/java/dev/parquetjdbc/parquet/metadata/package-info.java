/**
 * The format's Thrift structures as they were written: the footer, page headers and page indexes.
 * The numbers in each {@code read} method are the field ids of {@code parquet.thrift}.
 */
@NullMarked
package dev.parquetjdbc.parquet.metadata;

import org.jspecify.annotations.NullMarked;
