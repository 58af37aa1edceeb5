package dev.parquetjdbc.adapter.write;

import static java.util.Objects.requireNonNull;

import dev.parquetjdbc.adapter.catalog.schema.Conversion;
import dev.parquetjdbc.adapter.sql.Names;
import dev.parquetjdbc.engine.function.Coercion;
import dev.parquetjdbc.vectors.ConstantVector;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.DataType.Form;
import dev.parquetjdbc.vectors.DataType.Kind;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.Field;
import dev.parquetjdbc.vectors.ListVector;
import dev.parquetjdbc.vectors.StructVector;
import dev.parquetjdbc.vectors.ValueOrder;
import dev.parquetjdbc.vectors.Values;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.text.NestedText;
import dev.parquetjdbc.vectors.text.ValueText;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A cast to a column's type that refuses, by the column's name, to change any value. */
final class ExactCast {
  private ExactCast() {}

  static Conversion of(String column, DataType from, DataType to, ZoneId zone) {
    if (from.equals(to)) {
      return Conversion.NONE;
    }
    if (from.kind() == Kind.NULL) {
      return (vector, scratch) -> ConstantVector.of(to, null, vector.size());
    }
    if (from.kind() == Kind.VARCHAR) {
      DataType written = asWritten(to);
      return checked(column, from, written, to, zone, false).then(of(column, written, to, zone));
    }
    if (from.form() == Form.LIST && from.kind() == to.kind()) {
      return ofLists(of(column, from.element(), to.element(), zone));
    }
    if (from.kind() == Kind.ROW && to.kind() == Kind.ROW) {
      return ofStructs(column, from, to, zone);
    }
    return checked(column, from, to, to, zone, to.kind() != Kind.VARCHAR);
  }

  /** A type in which text keeps all the digits that it spells, so that losing some is noticed. */
  private static DataType asWritten(DataType type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL ->
          DataType.decimal(
              DataType.MAX_DECIMAL_PRECISION,
              DataType.MAX_DECIMAL_PRECISION - (type.precision() - type.scale()));
      case DATE, TIMESTAMP -> DataType.timestamp(9);
      case TIMESTAMP_TZ -> DataType.timestampTz(9);
      case TIME -> DataType.time(9);
      case ARRAY, MAP, ROW -> NestedText.withTextLeaves(type);
      default -> type;
    };
  }

  /**
   * A value is lost if it becomes NULL or, with {@code roundTrip}, does not cast back to itself.
   */
  private static Conversion checked(
      String column,
      DataType from,
      DataType to,
      DataType declared,
      ZoneId zone,
      boolean roundTrip) {
    if (to.kind() == Kind.NULL
        || !Coercion.canCast(from, to)
        || (roundTrip && !Coercion.canCast(to, from))) {
      return (vector, scratch) ->
          verified(
              column,
              from,
              declared,
              vector,
              ConstantVector.of(to, null, vector.size()),
              null,
              zone);
    }

    Conversion forth = Conversion.cast(from, to, zone, true);
    Conversion back = roundTrip ? Conversion.cast(to, from, zone, true) : null;
    return (vector, scratch) -> {
      Vector result = forth.apply(vector, scratch);
      return verified(
          column,
          from,
          declared,
          vector,
          result,
          back == null ? null : back.apply(result, scratch),
          zone);
    };
  }

  private static Vector verified(
      String column,
      DataType from,
      DataType declared,
      Vector given,
      Vector result,
      @Nullable Vector back,
      ZoneId zone) {
    for (int row = 0; row < given.size(); row++) {
      if (!given.isNull(row)
          && (result.isNull(row)
              || (back != null && ValueOrder.compare(given, row, back, row) != 0))) {
        Fault fault =
            !Coercion.canCast(from, declared)
                ? Fault.TYPE_MISMATCH
                : from.kind() == Kind.VARCHAR ? Fault.INVALID_CAST : Fault.OUT_OF_RANGE;
        throw fault.error(
            "Column \"%s\" is %s, which cannot store %.80s exactly",
            column,
            declared,
            ValueText.of(from, requireNonNull(Values.get(from, given, row)), zone));
      }
    }
    return result;
  }

  private static Conversion ofLists(Conversion elements) {
    return (vector, scratch) -> {
      ListVector lists = ((ListVector) vector.flatten(scratch)).compact(scratch);
      return new ListVector(
          elements.apply(lists.elements(), scratch),
          lists.starts(),
          lists.lengths(),
          lists.validity(),
          lists.size());
    };
  }

  /** Fields go by name if any name matches, and else by position. */
  private static Conversion ofStructs(String column, DataType from, DataType to, ZoneId zone) {
    boolean byName =
        from.fields().stream()
            .anyMatch(field -> !Names.matching(field.name(), to.fields(), Field::name).isEmpty());
    int[] sources = new int[to.fields().size()];
    Arrays.fill(sources, -1);
    for (int i = 0; i < from.fields().size(); i++) {
      List<Field> matches = Names.matching(from.fields().get(i).name(), to.fields(), Field::name);
      int target = !byName ? i : matches.isEmpty() ? -1 : to.fields().indexOf(matches.get(0));
      if (byName ? target < 0 || sources[target] >= 0 : from.fields().size() != sources.length) {
        throw Fault.TYPE_MISMATCH.error(
            "Column \"%s\" is %s, which cannot store %s", column, to, from);
      }
      sources[target] = i;
    }
    List<Conversion> fields =
        IntStream.range(0, sources.length)
            .mapToObj(
                i ->
                    of(
                        column + "." + to.fields().get(i).name(),
                        sources[i] < 0 ? DataType.NULL : from.fieldType(sources[i]),
                        to.fieldType(i),
                        zone))
            .toList();
    return (vector, scratch) -> {
      StructVector structs = (StructVector) vector.flatten(scratch);
      List<Vector> converted =
          IntStream.range(0, sources.length)
              .mapToObj(
                  i ->
                      fields
                          .get(i)
                          .apply(
                              sources[i] < 0 ? structs : structs.field(sources[i], scratch),
                              scratch))
              .toList();
      return new StructVector(converted, structs.validity(), structs.size());
    };
  }
}
