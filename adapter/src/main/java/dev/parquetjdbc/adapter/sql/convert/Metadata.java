package dev.parquetjdbc.adapter.sql.convert;

import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/** Calcite's metadata, which every conversion needs, without the handlers that Janino compiles. */
public final class Metadata {
  private Metadata() {}

  /**
   * The first call loads hundreds of classes. It initialises none of Calcite's operators, so it may
   * run beside the thread that does.
   */
  public static RelMetadataQuery newQuery() {
    return new RelMetadataQuery(
        new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE));
  }
}
