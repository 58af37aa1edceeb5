package dev.parquetjdbc.lake.delta;

import dev.parquetjdbc.adapter.catalog.format.AsOf;
import dev.parquetjdbc.adapter.catalog.format.TableFolder;
import dev.parquetjdbc.adapter.catalog.format.TableFormat;
import dev.parquetjdbc.adapter.catalog.format.TableSnapshot;

/** The plug-in for Delta tables. */
public final class DeltaFormat implements TableFormat {
  @Override
  public String marker() {
    return LogFolder.NAME;
  }

  @Override
  public TableSnapshot open(TableFolder folder, AsOf version) {
    return new DeltaSnapshot(folder, version);
  }
}
