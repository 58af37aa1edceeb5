package dev.parquetjdbc.adapter.write;

import dev.parquetjdbc.adapter.write.commit.LockedFolder;
import java.util.List;

/** Files that are on the disk and ready to be published. */
record StagedRows(List<LockedFolder.Part> parts, long rowCount) {}
