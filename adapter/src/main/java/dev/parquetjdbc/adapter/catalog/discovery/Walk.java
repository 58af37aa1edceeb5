package dev.parquetjdbc.adapter.catalog.discovery;

import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One descent from a path, which notes everything whose change could alter what it finds. */
final class Walk {
  private static final int MAX_DEPTH = 200;
  private static final byte[] MAGIC = {'P', 'A', 'R', '1'};
  private static final byte[] ENCRYPTED_MAGIC = {'P', 'A', 'R', 'E'};

  final List<Watch> watches = new ArrayList<>();
  final List<Path> links = new ArrayList<>();
  final List<Path> found = new ArrayList<>();

  private final Cancellation cancellation;
  private final Set<Path> linkedFolders = new HashSet<>();
  private final Surroundings surroundings;
  private final Path top;
  private final Path realTop;
  private final Intents intents = new Intents();
  private final Predicate<Path> tooNew;

  /** A path, and how it looked. */
  record Watch(Path path, FileStamp stamp) {}

  Walk(Path top, Predicate<Path> tooNew, Surroundings surroundings, Cancellation cancellation) {
    this.tooNew = tooNew;
    this.top = top;
    this.realTop = surroundings.target(top);
    this.surroundings = surroundings;
    this.cancellation = cancellation;
  }

  /** What is there, or null if that is no Parquet data. */
  @Nullable Item run() {
    try {
      FileStamp stamp = FileStamp.of(top);
      if (stamp.kind() == FileStamp.Kind.FOLDER) {
        intents.readAbove(top);
        return leadsBack(top, realTop)
            ? ignore(top, stamp)
            : unlessRefused(folder(top, "", stamp, 0), realTop);
      }
      watches.add(new Watch(top, stamp));
      return stamp.kind() == FileStamp.Kind.ABSENT
          ? null
          : unlessRefused(file(top, FileNames.of(top), stamp), realTop);
    } catch (FaultException e) {
      return failed(top, e);
    }
  }

  private @Nullable Item visit(Path path, String name, int depth) {
    cancellation.check();
    try {
      FileStamp stamp = FileStamp.of(path, LinkOption.NOFOLLOW_LINKS);
      return switch (stamp.kind()) {
        case FOLDER -> folder(path, name + "/", stamp, depth);
        case FILE -> file(path, name, stamp);
        case LINK -> link(path, name, depth);
        case SPECIAL, ABSENT -> null;
      };
    } catch (FaultException e) {
      return failed(path, e);
    }
  }

  private Item failed(Path path, FaultException failure) {
    cancellation.check();
    watches.add(new Watch(path, FileStamp.UNKNOWN));
    return new Item.Refused(path, failure);
  }

  private @Nullable Item ignore(Path path, FileStamp stamp) {
    watches.add(new Watch(path, stamp));
    return null;
  }

  private @Nullable Item folder(Path path, String prefix, FileStamp stamp, int depth) {
    if (depth > MAX_DEPTH) {
      throw Fault.LIMIT_EXCEEDED.error("%s is more than %d folders deep", path, MAX_DEPTH);
    }
    watches.add(new Watch(path, stamp));
    Folder folder = Folder.read(path, stamp);
    if (folder.hasIntent()) {
      watches.add(new Watch(path, FileStamp.UNKNOWN));
      intents.read(path);
    }
    FaultException refusal = TableFormats.refusal(folder);
    if (refusal != null) {
      return new Item.Refused(path, refusal);
    }
    List<Item> children = new ArrayList<>();
    List<String> names = new ArrayList<>();
    boolean isDataSet = folder.isJobOutput();
    for (Folder.Entry entry : folder.entries()) {
      Item child = visit(entry.path(), prefix + entry.name(), depth + 1);
      if (child != null) {
        children.add(child);
        names.add(entry.name());
        isDataSet |= !(child instanceof Item.Leaf) && FileNames.isPartition(entry.name());
      }
    }
    return children.isEmpty()
        ? null
        : new Item.Branch(path, children, isDataSet, isDataSet || FileNames.areParts(names));
  }

  private @Nullable Item file(Path path, String name, FileStamp stamp) {
    boolean isParquet =
        stamp.kind() != FileStamp.Kind.SPECIAL
            && (FileNames.hasExtension(name) || (stamp.size() >= MAGIC.length && hasMagic(path)));
    if (!isParquet) {
      return ignore(path, stamp);
    }
    if (intents.hide(path) || tooNew.test(path)) {
      return ignore(path, FileStamp.UNKNOWN);
    }
    found.add(path);
    return new Item.Leaf(new DataFile(path, name));
  }

  private static boolean hasMagic(Path path) {
    try (InputStream input = Files.newInputStream(path)) {
      byte[] start = input.readNBytes(MAGIC.length);
      return Arrays.equals(start, MAGIC) || Arrays.equals(start, ENCRYPTED_MAGIC);
    } catch (NoSuchFileException e) {
      return false;
    } catch (IOException e) {
      // It may hold rows if a writer named it; somebody's private notes do not spoil the table.
      return FileNames.isWriterNamed(FileNames.of(path));
    }
  }

  private @Nullable Item link(Path path, String name, int depth) {
    FileStamp stamp = FileStamp.of(path);
    Path target = Surroundings.realPath(path);
    Item item;
    if (stamp.kind() != FileStamp.Kind.FOLDER) {
      item = file(path, name, stamp);
    } else if (leadsBack(path, target) || isWalkedAnyway(target) || !linkedFolders.add(target)) {
      return ignore(path, stamp);
    } else {
      item = folder(path, name + "/", stamp, depth);
    }
    if (item != null) {
      links.add(path);
    }
    return unlessRefused(item, target);
  }

  private static boolean leadsBack(Path path, Path target) {
    Path parent = path.getParent();
    return parent != null
        && Files.isSymbolicLink(path)
        && Surroundings.realPath(parent).startsWith(target);
  }

  /** A second way into a folder of the same table would double its rows. */
  private boolean isWalkedAnyway(Path target) {
    for (Path above = target; above != null; above = above.getParent()) {
      if (above.equals(realTop) || linkedFolders.contains(above)) {
        return true;
      }
      if (FileNames.isHidden(FileNames.of(above))) {
        break;
      }
    }
    return realTop.startsWith(target);
  }

  private @Nullable Item unlessRefused(@Nullable Item item, Path target) {
    if (item == null) {
      return null;
    }
    FaultException refusal = surroundings.refusalAbove(target, item instanceof Item.Leaf);
    return refusal == null ? item : failed(item.path(), refusal);
  }
}
