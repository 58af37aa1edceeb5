package dev.parquetjdbc.lake.delta;

import dev.parquetjdbc.parquet.ParquetFile;
import dev.parquetjdbc.vectors.Batch;
import dev.parquetjdbc.vectors.BatchStream;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Field;
import dev.parquetjdbc.vectors.Values;
import dev.parquetjdbc.vectors.scan.ScanContext;
import io.delta.kernel.types.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Reads a checkpoint or a sidecar. Only the wanted fields of an action are decoded, and since each
 * kind has a field that is required, an action is absent where they are all null.
 */
final class ParquetActions extends ActionReader {
  private final ParquetFile file;
  private final List<Member> members = new ArrayList<>();
  private final BatchStream batches;

  private record Member(String action, String name, DataType type) {}

  ParquetActions(ParquetFile file, StructType schema, ScanContext context) {
    this.file = file;
    for (Field action : file.footer().schema().fields()) {
      int index = schema.indexOf(action.name());
      if (index >= 0 && schema.at(index).getDataType() instanceof StructType wanted) {
        action.type().fields().stream()
            .filter(field -> wanted.indexOf(field.name()) >= 0)
            .forEach(field -> members.add(new Member(action.name(), field.name(), field.type())));
      }
    }
    String[] paths =
        members.stream().map(member -> member.action + "." + member.name).toArray(String[]::new);
    batches = file.select(paths).batchSize(BATCH_SIZE).batches(context);
  }

  @Override
  List<Map<String, Object>> read() {
    Batch batch = members.isEmpty() ? null : batches.next();
    return batch == null
        ? List.of()
        : IntStream.range(0, batch.rowCount()).mapToObj(row -> actionAt(batch, row)).toList();
  }

  private Map<String, Object> actionAt(Batch batch, int row) {
    Map<String, Map<String, Object>> action = new HashMap<>();
    for (int column = 0; column < members.size(); column++) {
      Member member = members.get(column);
      Object value = Values.get(member.type, batch.column(column), row);
      if (value != null) {
        action
            .computeIfAbsent(member.action, name -> new HashMap<>())
            .put(member.name, named(member.type, value));
      }
    }
    return Collections.unmodifiableMap(action);
  }

  /** A struct as a map. The log has none inside a list or a map. */
  private static Object named(DataType type, Object value) {
    if (type.kind() != DataType.Kind.ROW) {
      return value;
    }
    Map<String, Object> fields = new HashMap<>();
    for (int i = 0; i < type.fields().size(); i++) {
      Object field = ((List<?>) value).get(i);
      if (field != null) {
        fields.put(type.fields().get(i).name(), named(type.fieldType(i), field));
      }
    }
    return fields;
  }

  @Override
  void release() {
    try (file) {
      batches.close();
    }
  }
}
