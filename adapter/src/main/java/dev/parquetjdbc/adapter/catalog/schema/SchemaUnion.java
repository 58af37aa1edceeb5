package dev.parquetjdbc.adapter.catalog.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.parquetjdbc.adapter.catalog.discovery.DataFile;
import dev.parquetjdbc.adapter.catalog.footer.FileState;
import dev.parquetjdbc.adapter.catalog.footer.FileVersion;
import dev.parquetjdbc.adapter.catalog.footer.Footers;
import dev.parquetjdbc.adapter.settings.ReadOptions;
import dev.parquetjdbc.adapter.settings.ReadOptions.OnMismatch;
import dev.parquetjdbc.parquet.metadata.SchemaElement;
import dev.parquetjdbc.parquet.schema.Schema;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import dev.parquetjdbc.vectors.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Unites the columns of a table's files as {@code onMismatch} and {@code onBadFile} say. */
final class SchemaUnion {
  private static final int FILES_NAMED_PER_WARNING = 1000;

  final List<String> warnings = new ArrayList<>();

  /** For each file; null if it is left out. */
  final @Nullable FileShape[] shapes;

  final List<Field> fields;

  private final ReadOptions options;
  private final List<DataFile> files;

  /** The files, by number, that have one schema. */
  private record Group(Schema schema, List<Integer> files) {}

  SchemaUnion(List<DataFile> files, List<FileState> states, ReadOptions options) {
    this.options = options;
    this.files = files;
    this.shapes = new FileShape[files.size()];
    List<Group> groups = group(states);
    List<Group> kept = new ArrayList<>();
    List<Field> united = markedFields(groups.get(0).schema);
    for (Group group : groups) {
      if (kept.isEmpty() || admit(groups.get(0), group)) {
        united = kept.isEmpty() ? united : unite(united, group);
        kept.add(group);
      }
    }
    fields =
        united.stream()
            .map(field -> new Field(field.name(), Types.decided(field.type()), field.nullable()))
            .toList();
    for (Group group : kept) {
      FileShape shape = new NamedShape(group.schema, fields);
      group.files.forEach(file -> shapes[file] = shape);
    }
  }

  private List<Group> group(List<FileState> states) {
    Map<List<SchemaElement>, Group> groups = new LinkedHashMap<>();
    for (int file = 0; file < states.size(); file++) {
      if (states.get(file) instanceof FileVersion version) {
        Schema schema = version.footer().schema();
        groups
            .computeIfAbsent(schema.elements(), key -> new Group(schema, new ArrayList<>()))
            .files
            .add(file);
      } else if (states.get(file) instanceof FileState.Unreadable bad) {
        if (!options.skipBadFiles()) {
          throw bad.failure();
        }
        warnings.add("Skipped a file. " + bad.reason());
      }
    }
    if (groups.isEmpty()) {
      throw states.get(0) instanceof FileState.Unreadable bad
          ? new FaultException(
              bad.cause().fault(), "No file of the table can be read. " + bad.reason(), bad.cause())
          : Footers.changed(files.get(0).location());
    }
    // An empty data frame is written without columns, and must not set the standard for the rest.
    return groups.values().stream()
        .sorted(Comparator.comparing(group -> group.schema.fields().isEmpty()))
        .toList();
  }

  private static List<Field> markedFields(Schema schema) {
    List<Field> marked = new ArrayList<>();
    for (int i = 0; i < schema.fields().size(); i++) {
      Field field = schema.fields().get(i);
      marked.add(new Field(field.name(), Types.marked(schema.columns().get(i)), field.nullable()));
    }
    return marked;
  }

  /** Whether a group's files stay in the table. Notes how they differ from the first file. */
  private boolean admit(Group first, Group group) {
    List<String> differences = Differences.between(first.schema.fields(), group.schema.fields());
    if (differences.isEmpty()) {
      return true;
    }
    String how =
        "compared with " + firstOf(first).name() + ", it " + String.join(", ", differences);
    if (options.onMismatch() == OnMismatch.FAIL) {
      throw mismatch(group, how);
    }
    boolean kept =
        options.onMismatch() == OnMismatch.UNION
            || (options.onMismatch() == OnMismatch.FIRST
                && canFill(first.schema.fields(), group.schema.fields()));
    warnings.add((kept ? "Columns differ in " : "Skipped ") + names(group) + ": " + how);
    return kept;
  }

  private static boolean canFill(List<Field> first, List<Field> other) {
    int[] places = FieldNames.match(first, other);
    return Arrays.stream(places).anyMatch(place -> place != FieldNames.ABSENT)
        && IntStream.range(0, places.length)
            .allMatch(i -> places[i] != FieldNames.ABSENT || first.get(i).nullable());
  }

  private List<Field> unite(List<Field> united, Group group) {
    try {
      return new TypeUnion(options.onMismatch() == OnMismatch.UNION)
          .fields("", united, markedFields(group.schema));
    } catch (TypeUnion.Conflict e) {
      throw mismatch(group, requireNonNull(e.getMessage()));
    }
  }

  private FaultException mismatch(Group group, String how) {
    return Fault.TYPE_MISMATCH.error(
        "%s does not fit its table: %s. Set onMismatch=skip to leave out such files",
        firstOf(group).location(), how);
  }

  private DataFile firstOf(Group group) {
    return files.get(group.files.get(0));
  }

  private String names(Group group) {
    int unnamed = group.files.size() - FILES_NAMED_PER_WARNING;
    return group.files.stream()
        .limit(FILES_NAMED_PER_WARNING)
        .map(file -> files.get(file).name())
        .collect(joining(", ", "", unnamed > 0 ? " and " + unnamed + " more files" : ""));
  }
}
