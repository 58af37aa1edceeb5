package dev.parquetjdbc.adapter.write;

import dev.parquetjdbc.adapter.Command;
import dev.parquetjdbc.adapter.ResultColumn;
import java.util.List;

/** A statement that changes files and returns a count. */
interface WriteCommand extends Command {
  @Override
  default List<ResultColumn> columns() {
    return List.of();
  }

  @Override
  default boolean writes() {
    return true;
  }
}
