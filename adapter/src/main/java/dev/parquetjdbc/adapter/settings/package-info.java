/** Connection properties: the one list of them, and their parsed values. */
@NullMarked
package dev.parquetjdbc.adapter.settings;

import org.jspecify.annotations.NullMarked;
