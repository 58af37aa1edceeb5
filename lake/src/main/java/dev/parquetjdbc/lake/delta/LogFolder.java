package dev.parquetjdbc.lake.delta;

import dev.parquetjdbc.adapter.catalog.format.TableFolder;
import dev.parquetjdbc.adapter.storage.FileStamp;
import dev.parquetjdbc.adapter.storage.Location;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.text.PercentEscapes;
import io.delta.kernel.engine.FileReadRequest;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table's log, as one statement listed it. Kernel knows every table as {@link #TABLE}, so that it
 * neither reinterprets the characters of a real location nor learns a URL's secrets.
 */
final class LogFolder implements FileSystemClient {
  static final String NAME = "_delta_log";
  static final String TABLE = "/delta-table";

  private static final String PREFIX = TABLE + "/" + NAME + "/";
  private static final String SIDECARS = "_sidecars/";
  private static final int VERSION_DIGITS = 20;
  private static final Pattern COMMIT_OR_CHECKPOINT =
      Pattern.compile("00\\d{18}\\.(json|checkpoint\\.(.+\\.)?(parquet|json))");

  private final TableFolder table;
  private final List<String> names;
  private final String newest;
  private @Nullable NavigableSet<String> sorted;

  LogFolder(TableFolder table) {
    this.table = table;
    names = table.list(table.resolve(NAME));
    String last = "";
    for (String name : names) {
      if (name.compareTo(last) > 0 && COMMIT_OR_CHECKPOINT.matcher(name).matches()) {
        last = name;
      }
    }
    if (last.isEmpty()) {
      throw Fault.CORRUPT_FILE.error("%s has no commits", table.resolve(NAME));
    }
    newest = last;
  }

  /** Only a replay pays for sorting. */
  private NavigableSet<String> sorted() {
    if (sorted == null) {
      sorted = new TreeSet<>(names);
    }
    return sorted;
  }

  long newestVersion() {
    return Long.parseLong(newest.substring(0, VERSION_DIGITS));
  }

  /** Commits never change, so while this file is the same and the newest, so is the table. */
  Location newestFile() {
    return locate(newest);
  }

  /** The last commit up to a version that is not in the log. */
  Optional<Location> missingCommit(long version) {
    for (long earlier = version; earlier >= 0; earlier--) {
      String name = String.format(Locale.ROOT, "%020d.json", earlier);
      if (!sorted().contains(name)) {
        return Optional.of(locate(name));
      }
    }
    return Optional.empty();
  }

  /** Where a file of the log really is. A sidecar is in its folder, however it is spelled. */
  Location locate(String kernelPath) {
    String name = lastName(kernelPath);
    boolean isSidecar = kernelPath.startsWith(PREFIX + SIDECARS);
    return table.resolve(NAME + "/" + (isSidecar ? SIDECARS + PercentEscapes.decode(name) : name));
  }

  private static String lastName(String kernelPath) {
    return kernelPath.substring(kernelPath.lastIndexOf('/') + 1);
  }

  @Override
  public CloseableIterator<FileStatus> listFrom(String first) {
    return Utils.toCloseableIterator(sorted().tailSet(lastName(first)).iterator())
        .filter(name -> Character.isDigit(name.charAt(0)))
        .map(name -> getFileStatus(PREFIX + name));
  }

  @Override
  public FileStatus getFileStatus(String path) {
    table.errands().cancellation().check();
    FileStamp stamp = table.stamp(locate(path));
    return FileStatus.of(path, stamp.size(), stamp.modified().toMillis());
  }

  @Override
  public String resolvePath(String path) {
    return path;
  }

  @Override
  public CloseableIterator<ByteArrayInputStream> readFiles(
      CloseableIterator<FileReadRequest> requests) {
    throw LogEngine.notForReplay();
  }

  @Override
  public boolean mkdirs(String path) {
    throw LogEngine.notForReplay();
  }

  @Override
  public boolean delete(String path) {
    throw LogEngine.notForReplay();
  }

  @Override
  public void copyFileAtomically(String source, String target, boolean overwrite) {
    throw LogEngine.notForReplay();
  }
}
