package dev.parquetjdbc.adapter.catalog.discovery;

import dev.parquetjdbc.vectors.Fault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Tells a folder that is one table from a folder of different tables. */
public final class Grouping {
  private final Function<List<DataFile>, List<Set<String>>> columnNames;
  private final IdentityHashMap<Item, Boolean> verdicts = new IdentityHashMap<>();

  /** The function gives each file's folded column names; none if it cannot be read. */
  public Grouping(Function<List<DataFile>, List<Set<String>>> columnNames) {
    this.columnNames = columnNames;
  }

  boolean isOneTable(Item item) {
    if (!(item instanceof Item.Branch branch) || branch.isDataSet()) {
      return true;
    }
    Boolean verdict = verdicts.get(item);
    if (verdict == null) {
      verdict = areParts(branch);
      verdicts.put(item, verdict);
    }
    return verdict;
  }

  private boolean areParts(Item.Branch branch) {
    for (Item child : branch.children()) {
      // A warehouse's database may have a single table.
      if (child instanceof Item.Logged table
          && (branch.children().size() > 1 || TableFormats.isInLakeJar(table.log().marker()))) {
        return false;
      }
      if (child instanceof Item.Refused refused && refused.reason().fault() == Fault.UNSUPPORTED
          ? branch.children().size() > 1
          : !isOneTable(child)) {
        return false;
      }
    }
    return branch.namedAsParts() || oneHasAllColumns(branch.children());
  }

  private boolean oneHasAllColumns(List<Item> entries) {
    List<DataFile> files = new ArrayList<>();
    int[] starts = new int[entries.size() + 1];
    for (int i = 0; i < entries.size(); i++) {
      addReadableFiles(entries.get(i), files);
      starts[i + 1] = files.size();
    }
    List<Set<String>> names = columnNames.apply(files);
    int all = countDistinct(names);
    return IntStream.range(0, entries.size())
        .anyMatch(i -> countDistinct(names.subList(starts[i], starts[i + 1])) == all);
  }

  private static int countDistinct(List<Set<String>> names) {
    Set<String> all = new HashSet<>();
    names.forEach(all::addAll);
    return all.size();
  }

  private static void addReadableFiles(Item item, List<DataFile> files) {
    if (item instanceof Item.Branch branch) {
      branch.children().forEach(child -> addReadableFiles(child, files));
    } else if (item instanceof Item.Leaf leaf) {
      files.add(leaf.file());
    }
  }
}
