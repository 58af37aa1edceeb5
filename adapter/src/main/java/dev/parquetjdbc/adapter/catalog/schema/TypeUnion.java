package dev.parquetjdbc.adapter.catalog.schema;

import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.DataType.Kind;
import dev.parquetjdbc.vectors.Field;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest types that hold the values of two files. */
final class TypeUnion {
  private final boolean addsFields;

  /** Thrown for types that nothing holds both of. */
  static final class Conflict extends Exception {
    private static final long serialVersionUID = 1;

    Conflict(String path, DataType known, DataType found) {
      super(
          "column "
              + path
              + " is "
              + Types.decided(found)
              + ", but "
              + Types.decided(known)
              + " in earlier files");
    }
  }

  /** Without {@code addsFields}, fields that only the second file has are dropped. */
  TypeUnion(boolean addsFields) {
    this.addsFields = addsFields;
  }

  List<Field> fields(String prefix, List<Field> known, List<Field> found) throws Conflict {
    int[] places = FieldNames.match(known, found);
    List<Field> united = new ArrayList<>();
    for (int i = 0; i < places.length; i++) {
      Field field = known.get(i);
      Field other =
          places[i] == FieldNames.ABSENT ? new Field("", DataType.NULL) : found.get(places[i]);
      united.add(
          new Field(
              field.name(),
              type(prefix + field.name(), field.type(), other.type()),
              field.nullable() || other.nullable()));
    }
    if (addsFields) {
      FieldNames.leftOver(found, places)
          .forEach(field -> united.add(new Field(field.name(), field.type())));
    }
    return united;
  }

  private DataType type(String path, DataType known, DataType found) throws Conflict {
    if (known.equals(found) || found.kind() == Kind.NULL) {
      return known;
    }
    if (known.kind() == Kind.NULL) {
      return found;
    }
    DataType united =
        known.isNested() && known.kind() == found.kind()
            ? nested(path, known, found)
            : scalar(known, found);
    if (united == null) {
      throw new Conflict(path, known, found);
    }
    return united;
  }

  private DataType nested(String path, DataType known, DataType found) throws Conflict {
    return switch (known.kind()) {
      case ARRAY -> DataType.array(type(path + "[]", known.element(), found.element()));
      case MAP ->
          DataType.map(
              type(path + ".key", known.fieldType(0), found.fieldType(0)),
              type(path + ".value", known.fieldType(1), found.fieldType(1)));
      default -> DataType.row(fields(path + ".", known.fields(), found.fields()));
    };
  }

  private static @Nullable DataType scalar(DataType left, DataType right) {
    if (left.isNumeric() && right.isNumeric()) {
      return number(left, right);
    }
    if (left.isTimestamp() && right.isTimestamp()) {
      return timestamp(left, right);
    }
    Set<Kind> kinds = EnumSet.of(left.kind(), right.kind());
    if (kinds.equals(EnumSet.of(Kind.TIME))) {
      return DataType.time(Math.max(left.precision(), right.precision()));
    }
    if (kinds.equals(EnumSet.of(Kind.DATE, Kind.TIMESTAMP))) {
      return DataType.timestamp(Math.max(left.scale(), right.scale()));
    }
    return kinds.equals(EnumSet.of(Kind.VARCHAR, Kind.VARBINARY)) ? DataType.VARBINARY : null;
  }

  private static @Nullable DataType number(DataType left, DataType right) {
    if (left.form() == DataType.Form.DOUBLE || right.form() == DataType.Form.DOUBLE) {
      // Few decimal fractions are doubles. Integers mostly are, and each is checked as it is read.
      return left.scale() == 0 && right.scale() == 0 ? DataType.DOUBLE : null;
    }
    if (left.isInteger() && right.isInteger()) {
      return left.precision() > right.precision() ? left : right;
    }
    int scale = Math.max(left.scale(), right.scale());
    int precision =
        scale + Math.max(left.precision() - left.scale(), right.precision() - right.scale());
    return precision > DataType.MAX_DECIMAL_PRECISION ? null : DataType.decimal(precision, scale);
  }

  private static @Nullable DataType timestamp(DataType left, DataType right) {
    if (left.kind() != right.kind() && !Types.isUndecided(left) && !Types.isUndecided(right)) {
      return null;
    }
    int digits = Math.max(left.scale(), right.scale());
    return left.kind() == Kind.TIMESTAMP_TZ || right.kind() == Kind.TIMESTAMP_TZ
        ? DataType.timestampTz(digits)
        : DataType.timestamp(digits);
  }
}
