package dev.parquetjdbc.adapter.catalog;

import dev.parquetjdbc.adapter.catalog.discovery.Confinement;
import dev.parquetjdbc.adapter.catalog.discovery.DataFile;
import dev.parquetjdbc.adapter.catalog.discovery.Errands;
import dev.parquetjdbc.adapter.catalog.discovery.Grouping;
import dev.parquetjdbc.adapter.catalog.discovery.Namespace;
import dev.parquetjdbc.adapter.catalog.discovery.PathPatterns;
import dev.parquetjdbc.adapter.catalog.footer.Footers;
import dev.parquetjdbc.adapter.catalog.inspect.FileReports;
import dev.parquetjdbc.adapter.catalog.scan.FileTable;
import dev.parquetjdbc.adapter.settings.Settings;
import dev.parquetjdbc.adapter.storage.Location;
import dev.parquetjdbc.vectors.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds what one reference names, as it is now. */
final class Lookup {
  private final Settings settings;
  private final Confinement confinement;
  private final Errands errands;
  private final Footers footers;
  private final Grouping grouping;

  /** Identifies the files that some patterns name. A cached table is checked against them. */
  private record Patterns(Location root, List<String> patterns) {}

  Lookup(Settings settings, Confinement confinement, Errands errands) {
    this.settings = settings;
    this.confinement = confinement;
    this.errands = errands;
    this.footers = new Footers(settings.read(), errands);
    this.grouping = new Grouping(footers::columnNames);
  }

  Namespace namespace() {
    return new Namespace(confinement.root(), settings.read().tables(), grouping, errands);
  }

  @Nullable Table table(TableReference reference) {
    return footers.<@Nullable Table>withAllFiles(() -> tableOnce(reference));
  }

  private @Nullable Table tableOnce(TableReference reference) {
    if (reference instanceof TableReference.Named named) {
      Namespace.Found found = namespace().find(named.schema(), named.name());
      return found == null
          ? null
          : FileTable.of(found.location(), found.files(), footers, settings.read());
    }
    TableReference.Call call = (TableReference.Call) reference;
    List<String> arguments = call.arguments();
    if (arguments.isEmpty()) {
      throw Fault.INVALID_ARGUMENT.error("%s needs at least one path", call.function());
    }
    return switch (call.function().toLowerCase(Locale.ROOT)) {
      case "read_parquet" ->
          FileTable.of(
              new Patterns(confinement.root(), arguments),
              match(arguments),
              footers,
              settings.read());
      case "parquet_files" -> reports(arguments).files();
      case "parquet_schema" -> reports(arguments).schema();
      case "parquet_row_groups" -> reports(arguments).rowGroups();
      case "parquet_metadata" -> reports(arguments).metadata();
      default -> null;
    };
  }

  private List<DataFile> match(List<String> patterns) {
    return new PathPatterns(confinement, grouping, errands).files(patterns);
  }

  private FileReports reports(List<String> tablesOrPaths) {
    List<DataFile> files = new ArrayList<>();
    for (String name : tablesOrPaths) {
      Namespace.Found table = namespace().find(TableName.MAIN_SCHEMA, name);
      int dot = name.indexOf('.');
      if (table == null && dot > 0) {
        table = namespace().find(name.substring(0, dot), name.substring(dot + 1));
      }
      files.addAll(table == null ? match(List.of(name)) : table.files());
    }
    return new FileReports(files, footers, settings.read());
  }
}
