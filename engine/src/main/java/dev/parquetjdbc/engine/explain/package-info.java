/** EXPLAIN and EXPLAIN ANALYZE: plans as text, and the measurements that go beside them. */
@NullMarked
package dev.parquetjdbc.engine.explain;

import org.jspecify.annotations.NullMarked;
