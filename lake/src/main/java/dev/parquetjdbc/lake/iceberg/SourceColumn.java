package dev.parquetjdbc.lake.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.adapter.catalog.format.DeclaredField;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.scan.Range;
import dev.parquetjdbc.vectors.scan.Scalar;
import dev.parquetjdbc.vectors.scan.ValueSet;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/**
 * Says in Iceberg's terms what a column that partitions derive from may hold, erring towards more.
 */
final class SourceColumn {
  /** More than these are tested as the one range that spans them. */
  private static final int MAX_RANGES = 200;

  private final String name;
  private final Type type;

  private SourceColumn(String name, Type type) {
    this.name = name;
    this.type = type;
  }

  static Expression test(PartitionSpec spec, DeclaredField column, ValueSet values) {
    int id = requireNonNull(column.id());
    List<PartitionField> derived = spec.getFieldsBySourceId(id);
    Types.NestedField source = spec.schema().findField(id);
    if (derived.isEmpty() || source == null) {
      return Expressions.alwaysTrue();
    }
    // Writers disagree on the order of UUIDs, and a date's scalars are not those of a later
    // timestamp.
    boolean isComparable =
        (column.type().kind() == DataType.Kind.DATE) == (source.type().typeId() == Type.TypeID.DATE)
            && (source.type().typeId() != Type.TypeID.UUID
                || derived.stream().noneMatch(field -> field.transform().isIdentity()));
    return isComparable
        ? new SourceColumn(spec.schema().findColumnName(id), source.type()).isIn(values)
        : Expressions.alwaysTrue();
  }

  private Expression isIn(ValueSet values) {
    List<Range> ranges = values.ranges();
    if (ranges.size() > MAX_RANGES) {
      ranges = List.of(Range.between(ranges.get(0).low(), ranges.get(ranges.size() - 1).high()));
    }
    return ranges.stream()
        .map(this::isWithin)
        .reduce(
            values.containsNull() ? Expressions.isNull(name) : Expressions.alwaysFalse(),
            Expressions::or);
  }

  private Expression isWithin(Range range) {
    return range.isPoint()
        ? compare(Operation.EQ, range.low())
        : Expressions.and(
            compare(range.lowInclusive() ? Operation.GT_EQ : Operation.GT, range.low()),
            compare(range.highInclusive() ? Operation.LT_EQ : Operation.LT, range.high()));
  }

  private Expression compare(Operation operation, @Nullable Scalar value) {
    Literal<?> literal = null;
    if (value instanceof Scalar.Exact exact) {
      literal = literal(exact.value());
    } else if (value instanceof Scalar.Bytes bytes) {
      literal = literal(bytes.value());
    }
    return literal == null
        ? Expressions.alwaysTrue()
        : Expressions.predicate(operation, name, literal);
  }

  /** Null if the type lacks the value, or has it so near its ends that a transform may overflow. */
  private @Nullable Literal<?> literal(BigDecimal value) {
    int scale =
        switch (type.typeId()) {
          case DECIMAL -> ((Types.DecimalType) type).scale();
          case TIME, TIMESTAMP -> 6;
          case TIMESTAMP_NANO -> 9;
          default -> 0;
        };
    if (value.stripTrailingZeros().scale() > scale) {
      return null;
    }
    BigDecimal scaled = value.setScale(scale);
    int bits = scaled.unscaledValue().bitLength();
    long units = scaled.unscaledValue().longValue();
    return switch (type.typeId()) {
      case DECIMAL -> Literal.of(scaled);
      case BOOLEAN -> bits <= 1 && units >= 0 ? Literal.of(units == 1) : null;
      case INTEGER, DATE -> bits <= Integer.SIZE - 2 ? Literal.of((int) units) : null;
      case LONG, TIME, TIMESTAMP -> bits <= Long.SIZE - 2 ? Literal.of(units) : null;
      case TIMESTAMP_NANO -> bits <= Long.SIZE - 2 ? Expressions.nanos(units) : null;
      default -> null;
    };
  }

  private @Nullable Literal<?> literal(byte[] value) {
    return switch (type.typeId()) {
      case STRING -> {
        String text = new String(value, UTF_8);
        yield Arrays.equals(text.getBytes(UTF_8), value) ? Literal.of(text) : null;
      }
      case UUID -> value.length == 16 ? Literal.of(UUIDUtil.convert(value)) : null;
      case FIXED -> value.length == ((Types.FixedType) type).length() ? Literal.of(value) : null;
      case BINARY -> Literal.of(ByteBuffer.wrap(value));
      default -> null;
    };
  }
}
