package dev.parquetjdbc.adapter.catalog.discovery;

import dev.parquetjdbc.adapter.catalog.TableName;
import dev.parquetjdbc.adapter.catalog.WantedNames;
import dev.parquetjdbc.adapter.settings.ReadOptions;
import dev.parquetjdbc.adapter.storage.Location;
import dev.parquetjdbc.adapter.storage.Storage;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names of the tables under a root, for one statement. A folder of different tables is a schema
 * named by its path from the root.
 */
public final class Namespace {
  /** Warehouses keep the tables of the database {@code sales} in {@code sales.db}. */
  private static final String HIVE_DATABASE = ".db";

  private final Location root;
  private final ReadOptions.Tables mode;
  private final Grouping grouping;
  private final Errands errands;
  private final Storage storage;
  private final Surroundings surroundings;

  /** What a table's name leads to. */
  public sealed interface Target permits Found, Log {}

  /** A table's place, and its files in order. */
  public record Found(Location location, List<DataFile> files) implements Target {}

  public Namespace(Location root, ReadOptions.Tables mode, Grouping grouping, Errands errands) {
    this.root = root;
    this.mode = mode;
    this.grouping = grouping;
    this.errands = errands;
    this.storage = errands.storage();
    this.surroundings = new Surroundings(storage);
  }

  /**
   * The tables, also those that cannot be read. The root's entries that cannot lead to a wanted one
   * are not looked at.
   */
  public List<TableName> tables(WantedNames wanted) {
    Folder folder = Folder.at(root, storage);
    if (folder == null || isOneTable(folder)) {
      return Tree.at(root, surroundings, errands).top() == null
          ? List.of()
          : List.of(new TableName(TableName.MAIN_SCHEMA, rootName()));
    }
    List<Item> entries = new ArrayList<>();
    for (Folder.Entry entry : folder.entries()) {
      Item item =
          mayLeadTo(wanted, entry) ? Tree.at(entry.location(), surroundings, errands).top() : null;
      if (item != null) {
        entries.add(item);
      }
    }
    List<TableName> tables = new ArrayList<>();
    addTables("", entries, tables);
    return tables;
  }

  /** An entry also matters if it takes the short name of a wanted one. */
  private boolean mayLeadTo(WantedNames wanted, Folder.Entry entry) {
    String stem = FileNames.withoutExtension(entry.name());
    return Stream.of(stem, entry.name(), stem + ".parquet").anyMatch(wanted.table())
        || (wanted.topSchema().test(entry.name()) && storage.isFolder(entry.location()));
  }

  private void addTables(String folder, List<Item> entries, List<TableName> tables) {
    Set<String> taken = new HashSet<>();
    entries.forEach(entry -> taken.add(entry.location().name()));
    for (Item entry : entries) {
      String name = entry.location().name();
      if (entry instanceof Item.Branch branch && isSchema(branch)) {
        addTables(folder.isEmpty() ? name : folder + "/" + name, branch.children(), tables);
      } else {
        String shortName = FileNames.withoutExtension(name);
        tables.add(
            new TableName(
                folder.isEmpty() ? TableName.MAIN_SCHEMA : folder,
                taken.add(shortName) ? shortName : name));
      }
    }
  }

  /** Like {@link #find}, but refuses a table that has a log. */
  public @Nullable Found findFiles(String schema, String name) {
    Target target = find(schema, name);
    if (target instanceof Log log) {
      throw log.refusal();
    }
    return (Found) target;
  }

  /** The table, or null if there is no such name. Looks at no other table. */
  public @Nullable Target find(String schema, String name) {
    Folder top = Folder.at(root, storage);
    if (schema.equalsIgnoreCase(TableName.MAIN_SCHEMA)) {
      if (FileNames.fold(name).equals(FileNames.fold(rootName()))
          && (top == null || isOneTable(top))) {
        Tree tree = Tree.at(root, surroundings, errands);
        return tree.top() == null ? null : target(root, tree);
      }
      Target found = top == null ? null : findIn(top, name);
      if (found != null) {
        return found;
      }
    }
    Folder folder = top == null ? null : descend(top, schema);
    return folder == null ? null : findIn(folder, name);
  }

  /** The folder in which a new folder would be a table of this schema. Throws if there is none. */
  public Location folderFor(String schema) {
    Folder top = Folder.at(root, storage);
    if (top == null || isOneTable(top)) {
      throw Fault.UNSUPPORTED.error(
          "The connection is to the single table \"%s\". To create others, connect to the folder that holds it",
          rootName());
    }
    if (mode == ReadOptions.Tables.FILES) {
      throw Fault.UNSUPPORTED.error(
          "With tables=files a folder is no table. Use COPY to write a file");
    }
    Folder folder = schema.equalsIgnoreCase(TableName.MAIN_SCHEMA) ? top : descend(top, schema);
    if (folder == null) {
      throw Fault.UNKNOWN_TABLE.error("Schema \"%s\" does not exist", schema);
    }
    Item item = folder == top ? null : Tree.at(folder.location(), surroundings, errands).top();
    if (item != null && !(item instanceof Item.Branch branch && isSchema(branch))) {
      throw Fault.UNSUPPORTED.error("\"%s\" is a table, not a schema", schema);
    }
    return folder.location();
  }

  private @Nullable Folder descend(Folder top, String schema) {
    Folder folder = top;
    for (String name : schema.split("/", -1)) {
      refuseIfLogged(folder);
      folder =
          Stream.concat(
                  candidates(folder, name).stream(),
                  candidates(folder, name + HIVE_DATABASE).stream())
              .map(entry -> Folder.at(entry.location(), storage))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
      if (folder == null) {
        return FileNames.fold(schema).equals(FileNames.fold(rootName())) ? top : null;
      }
    }
    return folder;
  }

  private @Nullable Target findIn(Folder folder, String name) {
    List<Folder.Entry> candidates = candidates(folder, name);
    if (!candidates.isEmpty()) {
      refuseIfLogged(folder);
    }
    FaultException isSchema = null;
    for (Folder.Entry entry : candidates) {
      Tree tree = Tree.at(entry.location(), surroundings, errands);
      if (tree.top() instanceof Item.Branch branch && isSchema(branch)) {
        isSchema = notOneTable(branch);
      } else if (tree.top() != null) {
        return target(entry.location(), tree);
      }
    }
    if (isSchema != null) {
      throw isSchema;
    }
    return null;
  }

  private static Target target(Location location, Tree tree) {
    return tree.top() instanceof Item.Logged table
        ? table.log()
        : new Found(location, tree.files());
  }

  private void refuseIfLogged(Folder folder) {
    Log log = TableFormats.logOf(folder, storage);
    if (log != null) {
      throw log.refusal();
    }
  }

  /** The entries that a name may mean, the closest match first. */
  private static List<Folder.Entry> candidates(Folder folder, String name) {
    List<Folder.Entry> entries = new ArrayList<>(folder.entriesLike(name));
    if (entries.size() > 1) {
      entries.sort(
          Comparator.comparing((Folder.Entry entry) -> !entry.name().equals(name))
              .thenComparing(entry -> !FileNames.withoutExtension(entry.name()).equals(name))
              .thenComparing(entry -> !entry.name().equalsIgnoreCase(name)));
    }
    return entries;
  }

  private boolean isSchema(Item.Branch branch) {
    return mode == ReadOptions.Tables.FILES || !grouping.isOneTable(branch);
  }

  static FaultException notOneTable(Item.Branch branch) {
    String folder = branch.location().name();
    if (branch.children().get(0) instanceof Item.Logged table) {
      String name = table.location().name();
      return Fault.UNKNOWN_TABLE.error(
          "'%s' is a folder of tables, in which %s is %s. Name one, as in \"%s\".\"%s\"",
          folder, name, table.log().format(), folder, name);
    }
    return Fault.UNKNOWN_TABLE.error(
        "'%s' is a folder of different tables. Name one, as in \"%s\".\"%s\", or stack them with a pattern in read_parquet",
        folder, folder, FileNames.withoutExtension(branch.children().get(0).location().name()));
  }

  private String rootName() {
    return FileNames.withoutExtension(root.name());
  }

  private boolean isOneTable(Folder top) {
    return mode == ReadOptions.Tables.ONE
        || TableFormats.logOf(top, storage) != null
        || (mode == ReadOptions.Tables.AUTO && isDataSet(top));
  }

  private boolean isDataSet(Folder top) {
    return top.isJobOutput()
        || top.partitions().stream().anyMatch(entry -> storage.isFolder(entry.location()))
        || (top.mayBeParts() && holdsOnlyParts(Tree.at(root, surroundings, errands).top()));
  }

  private static boolean holdsOnlyParts(@Nullable Item item) {
    return item instanceof Item.Branch branch
        ? branch.namedAsParts() && branch.children().stream().allMatch(Item.Leaf.class::isInstance)
        : item instanceof Item.Refused;
  }
}
