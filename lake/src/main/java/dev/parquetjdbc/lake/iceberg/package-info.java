/**
 * Apache Iceberg tables. Iceberg's library parses the metadata and projects filters on partitions.
 * Its scans are not used, since they start shared threads and keep nothing between queries.
 */
@NullMarked
package dev.parquetjdbc.lake.iceberg;

import org.jspecify.annotations.NullMarked;
