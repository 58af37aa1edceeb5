/** Files behind HTTP and HTTPS URLs, read by ranges on the JDK's client. */
@NullMarked
package dev.parquetjdbc.adapter.storage.http;

import org.jspecify.annotations.NullMarked;
