package dev.parquetjdbc.adapter.catalog.schema;

import dev.parquetjdbc.parquet.schema.Node;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Rewrites types, at any depth. */
final class Types {
  /** The precision that marks an INT96 timestamp, which may yet turn out local or in UTC. */
  private static final int UNDECIDED = -1;

  private Types() {}

  static DataType mapLeaves(DataType type, UnaryOperator<DataType> replacement) {
    return type.isNested()
        ? withFieldTypes(type, i -> mapLeaves(type.fieldType(i), replacement))
        : replacement.apply(type);
  }

  static DataType withFieldTypes(DataType nested, IntFunction<DataType> types) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < nested.fields().size(); i++) {
      fields.add(new Field(nested.fields().get(i).name(), types.apply(i)));
    }
    return new DataType(nested.kind(), 0, 0, List.copyOf(fields));
  }

  /** A node's type, with its INT96 timestamps marked as undecided. */
  static DataType marked(Node node) {
    DataType type = node.type();
    if (node instanceof Node.Struct struct) {
      return withFieldTypes(type, i -> marked(struct.fields().get(i)));
    }
    if (node instanceof Node.Repeated repeated) {
      DataType element = marked(repeated.element());
      return withFieldTypes(
          type, i -> type.kind() == DataType.Kind.MAP ? element.fieldType(i) : element);
    }
    return node instanceof Node.Leaf leaf && leaf.isInt96() && type.isTimestamp()
        ? new DataType(type.kind(), UNDECIDED, type.scale(), List.of())
        : type;
  }

  static boolean isUndecided(DataType type) {
    return type.precision() == UNDECIDED;
  }

  /** The type with what is still undecided taken as local. */
  static DataType decided(DataType type) {
    return mapLeaves(type, leaf -> isUndecided(leaf) ? DataType.timestamp(leaf.scale()) : leaf);
  }
}
