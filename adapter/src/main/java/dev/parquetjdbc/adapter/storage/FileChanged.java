package dev.parquetjdbc.adapter.storage;

import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;

/** A file is no longer the one that the statement began with. */
public final class FileChanged extends FaultException {
  private static final long serialVersionUID = 1;

  /** The argument's text names the file. */
  public FileChanged(Object file) {
    super(
        Fault.IO,
        file + " was changed or deleted while it was being read. Run the statement again",
        null);
  }
}
