package dev.parquetjdbc.lake.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import dev.parquetjdbc.adapter.catalog.format.TableFolder;
import dev.parquetjdbc.adapter.storage.Location;
import dev.parquetjdbc.parquet.io.ByteSource;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells which of a table's metadata files is current, as its catalog would if there were one. */
final class MetadataFiles {
  static final String FOLDER = "metadata";

  private static final String HINT = "version-hint.text";
  private static final int LONGEST_HINT = 1024;

  /**
   * Tables without a catalog have {@code v3.metadata.json}, where some writers put a time in
   * nanoseconds; others {@code 00003-uuid...}.
   */
  private static final Pattern NUMBERED = Pattern.compile("v([1-8]?\\d{1,18})\\.|(\\d{1,7})[-.]");

  private final TableFolder table;
  private final Location folder;
  private final List<String> names;

  /** The highest number first. */
  private final List<Candidate> candidates;

  /**
   * {@code isRenamed} files were committed by a rename, which lets only one writer have a number.
   */
  private record Candidate(String name, long number, boolean isRenamed) {
    static Candidate of(String name) {
      Matcher numbered = NUMBERED.matcher(name);
      if (!numbered.lookingAt()) {
        return new Candidate(name, -1, false);
      }
      boolean isRenamed = numbered.group(1) != null;
      return new Candidate(name, Long.parseLong(numbered.group(isRenamed ? 1 : 2)), isRenamed);
    }

    boolean isNamedBy(String hint) {
      Long hinted = Longs.tryParse(hint);
      return hinted != null ? number == hinted : name.equals(hint) || name.startsWith(hint + ".");
    }
  }

  MetadataFiles(TableFolder table) {
    this.table = table;
    this.folder = table.resolve(FOLDER);
    this.names = table.list(folder);
    List<Candidate> all =
        names.stream().filter(MetadataFiles::isMetadata).map(Candidate::of).toList();
    // Where commits are renames, a file without a number is one that has not been committed.
    boolean hasRenames = all.stream().anyMatch(Candidate::isRenamed);
    this.candidates =
        all.stream()
            .filter(file -> file.number >= 0 || !hasRenames)
            .sorted(
                Comparator.comparingLong(Candidate::number)
                    .thenComparing(Candidate::name)
                    .reversed())
            .toList();
  }

  static boolean isMetadata(String name) {
    return !name.startsWith(".")
        && (name.endsWith(".metadata.json") || name.endsWith(".metadata.json.gz"));
  }

  boolean contains(String name) {
    return names.contains(name);
  }

  Location named(String name) {
    if (!contains(name)) {
      throw Fault.INVALID_ARGUMENT.error("%s has no file %s", folder, name);
    }
    return locate(name);
  }

  private Location locate(String name) {
    return table.resolve(FOLDER + "/" + name);
  }

  Location current() {
    if (candidates.isEmpty()) {
      throw Fault.CORRUPT_FILE.error("%s has no Iceberg metadata file", folder);
    }
    String hint = hint();
    List<Candidate> hinted =
        hint == null
            ? List.of()
            : candidates.stream().filter(file -> file.isNamedBy(hint)).toList();
    Candidate current =
        candidates.stream().allMatch(Candidate::isRenamed) ? lastRenamed(hinted) : onlyEnd(hinted);
    return locate(current.name);
  }

  private @Nullable String hint() {
    if (!contains(HINT)) {
      return null;
    }
    Location file = locate(HINT);
    try (ByteSource source = table.open(file)) {
      byte[] text = new byte[(int) Math.min(source.length(), LONGEST_HINT)];
      source.read(0, text, 0, text.length);
      return new String(text, UTF_8).strip();
    } catch (FaultException e) {
      // Every commit deletes the hint and writes it again, and the files tell the same without it.
      table.errands().cancellation().check();
      return null;
    }
  }

  /** The hint is written after the commit, so it may lag. */
  private Candidate lastRenamed(List<Candidate> hinted) {
    int index = hinted.isEmpty() ? 0 : candidates.indexOf(hinted.get(0));
    while (index > 0 && candidates.get(index - 1).number <= candidates.get(index).number + 1) {
      index--;
    }
    return candidates.get(index);
  }

  private Candidate onlyEnd(List<Candidate> hinted) {
    List<Candidate> ends = ends();
    List<Candidate> afterHint =
        ends.stream()
            .filter(end -> hinted.stream().anyMatch(file -> file == end || follows(end, file)))
            .toList();
    List<Candidate> choices = afterHint.isEmpty() ? ends : afterHint;
    if (choices.size() > 1) {
      throw Fault.UNSUPPORTED.error(
          "The Iceberg metadata in %s forks, and only the table's catalog knows which of these is current: %s. Name one with FOR VERSION AS OF '%s', in the property versionAsOf, or in %s",
          folder,
          String.join(", ", choices.stream().map(Candidate::name).toList()),
          choices.get(0).name,
          HINT);
    }
    return choices.isEmpty() ? candidates.get(0) : choices.get(0);
  }

  /** The files that no other follows. Those that a later file's log names need not be read. */
  private List<Candidate> ends() {
    List<Candidate> ends = new ArrayList<>();
    Set<String> logged = new HashSet<>();
    for (Candidate file : candidates) {
      if (!logged.contains(file.name)) {
        if (ends.stream().noneMatch(end -> follows(end, file))) {
          ends.add(file);
        }
        logged.addAll(lineage(file).previous());
      }
    }
    ends.removeIf(end -> logged.contains(end.name));
    return ends;
  }

  private boolean follows(Candidate later, Candidate earlier) {
    return lineage(later).previous().contains(earlier.name)
        || (later.number > earlier.number && lineage(later).hasForgotten(lineage(earlier)));
  }

  private Lineage lineage(Candidate file) {
    return Lineage.read(table, locate(file.name));
  }
}
