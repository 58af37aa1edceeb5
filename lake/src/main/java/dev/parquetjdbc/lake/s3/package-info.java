/** Buckets of S3 and of compatible stores, read-only, through the AWS SDK. */
@NullMarked
package dev.parquetjdbc.lake.s3;

import org.jspecify.annotations.NullMarked;
