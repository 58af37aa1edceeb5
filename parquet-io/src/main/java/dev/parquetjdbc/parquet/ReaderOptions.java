package dev.parquetjdbc.parquet;

/**
 * How a file is read.
 *
 * @param binaryAsString whether byte arrays without an annotation are VARCHAR
 * @param verifyChecksums whether pages that have a CRC are checked against it
 */
public record ReaderOptions(boolean binaryAsString, boolean verifyChecksums) {
  public static final ReaderOptions DEFAULT = new ReaderOptions(false, true);
}
