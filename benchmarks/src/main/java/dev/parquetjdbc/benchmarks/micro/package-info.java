/** JMH benchmarks of the decoders, the hash tables and the reader's API. */
@NullMarked
package dev.parquetjdbc.benchmarks.micro;

import org.jspecify.annotations.NullMarked;
