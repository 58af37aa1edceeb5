package dev.parquetjdbc.parquet.schema;

import dev.parquetjdbc.parquet.metadata.SchemaElement;
import dev.parquetjdbc.vectors.Field;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's columns. */
public final class Schema {
  private static volatile WeakReference<Schema> latest = new WeakReference<>(null);

  private final boolean binaryAsString;
  private final List<SchemaElement> elements;
  private final List<Field> fields;
  private final List<Node> columns;
  private final List<Node.Leaf> leaves;
  private final IdentityHashMap<Node, Integer> fieldIds;

  /** Interprets a footer's elements. Footers that share their list of elements share the result. */
  public static Schema of(List<SchemaElement> elements, boolean binaryAsString) {
    Schema schema = latest.get();
    if (schema == null || schema.elements != elements || schema.binaryAsString != binaryAsString) {
      schema = new Schema(elements, binaryAsString);
      latest = new WeakReference<>(schema);
    }
    return schema;
  }

  private Schema(List<SchemaElement> elements, boolean binaryAsString) {
    this.binaryAsString = binaryAsString;
    this.elements = elements;
    NodeBuilder builder = new NodeBuilder(binaryAsString);
    List<Field> found = new ArrayList<>();
    this.columns = builder.columns(ElementTree.of(elements), found);
    this.fields = List.copyOf(found);
    this.leaves = builder.leaves();
    this.fieldIds = builder.fieldIds();
  }

  /** The top-level columns' names and SQL types. */
  public List<Field> fields() {
    return fields;
  }

  /** The top-level columns' structure, in the order of {@link #fields}. */
  public List<Node> columns() {
    return columns;
  }

  /** The stored columns, in the order of a row group's chunks. */
  public List<Node.Leaf> leaves() {
    return leaves;
  }

  /** The id that the writer gave a column or a struct's field, if any. */
  public @Nullable Integer fieldId(Node field) {
    return fieldIds.get(field);
  }

  /** The schema as it was written, depth first from the root. */
  public List<SchemaElement> elements() {
    return elements;
  }

  /** A column, or the field inside it that has the given index at each level of struct. */
  public Node node(int column, List<Integer> path) {
    Node node = columns.get(column);
    for (int field : path) {
      if (!(node instanceof Node.Struct struct)) {
        throw new IllegalArgumentException(node.path() + " is not a struct");
      }
      node = struct.fields().get(field);
    }
    return node;
  }
}
