package dev.parquetjdbc.adapter.catalog.discovery;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.adapter.storage.Location;
import dev.parquetjdbc.vectors.FaultException;
import java.util.ArrayList;
import java.util.List;

/** A Parquet file, or a folder that leads to some. */
sealed interface Item {
  Location location();

  /** Adds the files at or below this item, in order. Throws if a folder cannot be read. */
  void addFiles(List<DataFile> files);

  /** A file. */
  record Leaf(DataFile file) implements Item {
    @Override
    public Location location() {
      return file.location();
    }

    @Override
    public void addFiles(List<DataFile> files) {
      files.add(file);
    }
  }

  /**
   * A folder with at least one child.
   *
   * @param isDataSet whether partitions or a job's marker make all below it one table
   * @param namedAsParts whether the children's names say that they belong together
   */
  record Branch(Location location, List<Item> children, boolean isDataSet, boolean namedAsParts)
      implements Item {
    @Override
    public void addFiles(List<DataFile> files) {
      children.forEach(child -> child.addFiles(files));
    }
  }

  /** A table whose files only its log can name. */
  record Logged(Log log) implements Item {
    @Override
    public Location location() {
      return log.folder();
    }

    @Override
    public void addFiles(List<DataFile> files) {
      throw log.refusal();
    }
  }

  /** Something that cannot or must not be read. */
  record Refused(Location location, FaultException reason) implements Item {
    @Override
    public void addFiles(List<DataFile> files) {
      throw failure();
    }

    FaultException failure() {
      return new FaultException(
          reason.fault(), requireNonNull(reason.getMessage()), reason.getCause());
    }
  }

  default List<DataFile> files() {
    List<DataFile> files = new ArrayList<>();
    addFiles(files);
    return files;
  }
}
