package dev.parquetjdbc.lake.iceberg;

import dev.parquetjdbc.adapter.catalog.format.TableFolder;
import dev.parquetjdbc.adapter.storage.Location;
import dev.parquetjdbc.vectors.Fault;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that metadata names, and gives Iceberg the bytes of its manifests. Metadata has
 * absolute paths, so those under the place where the table was written are taken to be under the
 * place where it is now.
 */
@SuppressWarnings("serial") // FileIO is Serializable for the sake of clusters
final class FolderIo implements FileIO {
  private final TableFolder folder;

  /** Plain, and ending in a slash. */
  private final String origin;

  private FolderIo(TableFolder folder, String origin) {
    this.folder = folder;
    this.origin = plain(origin + "/");
  }

  /**
   * A manifest list that is here shows what this folder was called, whatever the table's location.
   */
  static FolderIo of(
      TableFolder folder, TableMetadata table, @Nullable Snapshot snapshot, MetadataFiles files) {
    String list = snapshot == null ? null : snapshot.manifestListLocation();
    if (list != null && files.contains(lastName(list))) {
      String ending = "/" + MetadataFiles.FOLDER + "/" + lastName(list);
      if (list.endsWith(ending)) {
        return new FolderIo(folder, list.substring(0, list.length() - ending.length()));
      }
    }
    return new FolderIo(folder, table.location());
  }

  static String lastName(String location) {
    return location.substring(Math.max(location.lastIndexOf('/'), location.lastIndexOf('\\')) + 1);
  }

  /** One spelling of the many that writers have for a place, to compare by. */
  private static String plain(String location) {
    String text = location.replace('\\', '/');
    if (text.startsWith("file:")) {
      text = text.substring("file:".length());
    } else if (text.startsWith("s3a:") || text.startsWith("s3n:")) {
      text = "s3" + text.substring("s3a".length());
    } else if (text.startsWith("./")) {
      text = text.substring("./".length());
    }
    return text.contains("//") ? text.replaceAll("/+", "/") : text;
  }

  TableFolder folder() {
    return folder;
  }

  private String fromFolder(String location) {
    String text = plain(location);
    return text.startsWith(origin) ? text.substring(origin.length()) : location;
  }

  Location locate(String location) {
    return folder.resolve(fromFolder(location));
  }

  Location locate(ManifestEntry file) {
    return folder.resolve(fromFolder(file.location()), file.size());
  }

  @Override
  public InputFile newInputFile(String location) {
    Location file = locate(location);
    byte[] bytes = folder.readAll(file);
    if (!endsWithSync(bytes)) {
      throw Fault.CORRUPT_FILE.error("The Iceberg file %s is cut short, or is not Avro", file);
    }
    return new InMemoryInputFile(location, bytes);
  }

  @Override
  public InputFile newInputFile(ManifestFile manifest) {
    return newInputFile(manifest.path());
  }

  /**
   * Avro takes a file that is cut short for one with fewer records. A whole one ends as its header
   * does.
   */
  private static boolean endsWithSync(byte[] avro) {
    byte[] sync = new byte[DataFileConstants.SYNC_SIZE];
    try {
      Decoder header = DecoderFactory.get().binaryDecoder(avro, null);
      header.skipFixed(DataFileConstants.MAGIC.length);
      for (long entries; (entries = header.skipMap()) > 0; ) {
        for (; entries > 0; entries--) {
          header.skipString();
          header.skipBytes();
        }
      }
      header.readFixed(sync);
    } catch (IOException e) {
      return false;
    }
    return Arrays.equals(sync, 0, sync.length, avro, avro.length - sync.length, avro.length);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw new UnsupportedOperationException("Iceberg tables are read-only");
  }

  @Override
  public void deleteFile(String location) {
    throw new UnsupportedOperationException("Iceberg tables are read-only");
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }
}
