package dev.parquetjdbc.adapter.catalog.discovery;

import dev.parquetjdbc.adapter.catalog.cache.SharedCache;
import dev.parquetjdbc.adapter.storage.Location;
import dev.parquetjdbc.adapter.storage.Storage;
import dev.parquetjdbc.vectors.FaultException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Parquet files at or below a path. Checking that it still holds looks only at its folders. */
final class Tree {
  private static final int BYTES_PER_PATH = 400;

  private final @Nullable Item top;
  private final List<Walk.Watch> watches;
  private final List<Location> links;
  private final long retainedBytes;
  private volatile @Nullable List<DataFile> files;

  private record Key(Location path) implements SharedCache.Key<Tree> {}

  private Tree(@Nullable Item top, Walk walk) {
    this.top = top;
    this.watches = walk.watches;
    this.links = walk.links;
    this.retainedBytes = (long) BYTES_PER_PATH * (walk.found.size() + walk.watches.size());
  }

  static Tree at(Location path, Surroundings surroundings, Errands errands) {
    Key key = new Key(path);
    Tree tree = SharedCache.INSTANCE.get(key);
    if (tree == null
        || !tree.isCurrent(errands)
        || tree.liesUnderLog(surroundings, errands.storage())) {
      tree =
          WholeWrites.look(
              tooNew -> {
                Walk walk = new Walk(path, tooNew, surroundings, errands);
                Tree seen = new Tree(walk.run(), walk);
                boolean isCertain = seen.top instanceof Item.Leaf || seen.isCurrent(errands);
                return new WholeWrites.Sight<>(seen, walk.found, isCertain);
              },
              errands.cancellation());
      SharedCache.INSTANCE.put(key, tree, tree.retainedBytes);
    }
    return tree;
  }

  private boolean isCurrent(Errands errands) {
    AtomicBoolean current = new AtomicBoolean(true);
    errands.forEach(
        watches.size(),
        Errands.STAMPS_PER_TASK,
        i -> {
          if (current.get() && !holds(watches.get(i), errands.storage())) {
            current.set(false);
          }
        });
    return current.get();
  }

  /** A folder above the tree, or above where one of its links leads, may have gained a log. */
  private boolean liesUnderLog(Surroundings surroundings, Storage storage) {
    return top != null
        && Stream.concat(Stream.of(top.location()), links.stream())
            .anyMatch(
                path ->
                    surroundings.refusalAbove(surroundings.target(path), !storage.isFolder(path))
                        != null);
  }

  private static boolean holds(Walk.Watch watch, Storage storage) {
    try {
      return watch.stamp().settled() && watch.stamp().holdsFor(storage.stamp(watch.path()));
    } catch (FaultException e) {
      // The next walk meets the same failure, and knows which table it belongs to.
      return false;
    }
  }

  /** Null if there is no Parquet data. */
  @Nullable Item top() {
    return top;
  }

  /** The symbolic links that lead to some of the files. */
  List<Location> links() {
    return links;
  }

  /** The same list each time. Throws if part of the tree is refused. */
  List<DataFile> files() {
    List<DataFile> known = files;
    if (known == null) {
      known = top == null ? List.of() : top.files();
      files = known;
    }
    return known;
  }
}
