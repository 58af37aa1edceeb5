package dev.parquetjdbc.adapter.storage;

import java.time.Duration;

/**
 * The properties that say how stores are reached. Text that was not given is empty.
 *
 * @param timeout how long a server may stay silent
 * @param retries how often a request that meets a passing fault is sent again
 */
public record RemoteOptions(Duration timeout, int retries, S3 s3) {
  /** How S3 is reached. Its text leaves out the credentials. */
  public record S3(
      String endpoint,
      String region,
      String accessKeyId,
      String secretAccessKey,
      String sessionToken,
      String profile,
      boolean anonymous,
      boolean pathStyle) {
    @Override
    public String toString() {
      return "S3[region=" + region + "]";
    }
  }
}
