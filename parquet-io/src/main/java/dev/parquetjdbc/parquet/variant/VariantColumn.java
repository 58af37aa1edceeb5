package dev.parquetjdbc.parquet.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.parquetjdbc.parquet.io.ByteReader;
import dev.parquetjdbc.parquet.io.Damage;
import dev.parquetjdbc.parquet.schema.Node;
import dev.parquetjdbc.vectors.BytesBuilder;
import dev.parquetjdbc.vectors.BytesVector;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.FaultException;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.ListVector;
import dev.parquetjdbc.vectors.StructVector;
import dev.parquetjdbc.vectors.Values;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.memory.Reservation;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns a variant's stored groups into JSON text. At each level, a value is in the binary {@code
 * value}, in the shredded {@code typed_value}, or for an object partly in each.
 */
public final class VariantColumn {
  private final DataType storageType;
  private final Reservation memory;
  private final JsonOutput out;
  private final BytesBuilder texts = new BytesBuilder();
  private long reserved;

  /** One slot of a vector that is not null. */
  private record Cell(DataType type, FlatVector vector, int row) {
    static @Nullable Cell at(DataType type, Vector vector, int row) {
      return vector.isNull(row) ? null : new Cell(type, vector.base(), vector.baseRow(row));
    }

    @Nullable Cell field(int index) {
      return at(type.fieldType(index), ((StructVector) vector).fields().get(index), row);
    }

    @Nullable Cell field(String name) {
      if (type.kind() != DataType.Kind.ROW) {
        throw malformed();
      }
      for (int i = 0; i < type.fields().size(); i++) {
        if (type.fields().get(i).name().equals(name)) {
          return field(i);
        }
      }
      return null;
    }

    ByteReader bytes() {
      if (!(vector instanceof BytesVector bytes)) {
        throw malformed();
      }
      return new ByteReader(
          bytes.data(), bytes.starts()[row], bytes.starts()[row] + bytes.lengths()[row]);
    }
  }

  public VariantColumn(Node.Variant node, Reservation memory) {
    this.storageType = node.storage().type();
    this.memory = memory;
    this.out = new JsonOutput(memory);
  }

  /** The JSON of each row, valid until the next call. */
  public Vector toJson(StructVector storage) {
    texts.clear();
    long total = 0;
    for (int row = 0; row < storage.size(); row++) {
      Cell group = Cell.at(storageType, storage, row);
      Cell metadata = group == null ? null : group.field("metadata");
      if (metadata == null) {
        texts.appendNull();
      } else {
        write(group, new VariantDecoder(metadata.bytes(), out));
        byte[] json = out.take().getBytes(UTF_8);
        total += json.length;
        reserve(3 * total); // The builder doubles, and holds both arrays while it does.
        texts.appendBytes(json);
      }
    }
    return texts.build();
  }

  private void reserve(long bytes) {
    if (bytes > reserved) {
      memory.grow(bytes - reserved);
      reserved = bytes;
    }
  }

  private void write(@Nullable Cell group, VariantDecoder decoder) {
    Cell value = group == null ? null : group.field("value");
    Cell typed = group == null ? null : group.field("typed_value");
    if (typed == null) {
      if (value == null) {
        out.append("null");
      } else {
        decoder.write(value.bytes());
      }
    } else if (typed.type.kind() == DataType.Kind.ROW) {
      writeObject(typed, value, decoder);
    } else if (typed.vector instanceof ListVector lists) {
      DataType elementType = typed.type.element();
      int start = lists.starts()[typed.row];
      out.appendArray(
          lists.lengths()[typed.row],
          i -> write(Cell.at(elementType, lists.elements(), start + i), decoder));
    } else {
      out.append(typed.type, Values.get(typed.type, typed.vector, typed.row));
    }
  }

  /** Members come in the order of their names, as they do in the binary encoding. */
  private void writeObject(Cell shredded, @Nullable Cell others, VariantDecoder decoder) {
    Map<String, Runnable> members = new TreeMap<>();
    for (int i = 0; i < shredded.type.fields().size(); i++) {
      Cell member = shredded.field(i);
      if (member != null
          && (member.field("value") != null || member.field("typed_value") != null)) {
        members.put(shredded.type.fields().get(i).name(), () -> write(member, decoder));
      }
    }
    if (others != null) {
      decoder.addMembers(others.bytes(), members);
    }
    out.appendObject(members);
  }

  private static FaultException malformed() {
    return Damage.of("its variant's fields do not have the types that the format gives them");
  }
}
