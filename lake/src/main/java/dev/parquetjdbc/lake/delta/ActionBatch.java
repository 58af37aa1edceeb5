package dev.parquetjdbc.lake.delta;

import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Actions as Kernel takes them: a column for each kind. */
record ActionBatch(List<StructField> fields, List<ColumnVector> columns, int size)
    implements ColumnarBatch {
  static ColumnarBatch of(StructType schema, List<Map<String, Object>> actions) {
    ColumnVector rows = BoxedVector.of(schema, actions);
    List<ColumnVector> columns =
        IntStream.range(0, schema.length()).mapToObj(rows::getChild).toList();
    return new ActionBatch(schema.fields(), columns, actions.size());
  }

  @Override
  public StructType getSchema() {
    return new StructType(fields);
  }

  @Override
  public ColumnVector getColumnVector(int index) {
    return columns.get(index);
  }

  @Override
  public int getSize() {
    return size;
  }

  @Override
  public ColumnarBatch withNewColumn(int index, StructField field, ColumnVector column) {
    ActionBatch wider = copy();
    wider.fields.add(index, field);
    wider.columns.add(index, column);
    return wider;
  }

  @Override
  public ColumnarBatch withDeletedColumnAt(int index) {
    ActionBatch narrower = copy();
    narrower.fields.remove(index);
    narrower.columns.remove(index);
    return narrower;
  }

  private ActionBatch copy() {
    return new ActionBatch(new ArrayList<>(fields), new ArrayList<>(columns), size);
  }
}
