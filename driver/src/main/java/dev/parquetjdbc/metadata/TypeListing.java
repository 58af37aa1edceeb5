package dev.parquetjdbc.metadata;

import dev.parquetjdbc.convert.JdbcTypes;
import dev.parquetjdbc.vectors.DataType;
import java.sql.DatabaseMetaData;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The scalar types. ROW is left out on purpose: DBeaver shows no fields of a struct whose type it
 * finds here.
 */
final class TypeListing {
  private static final List<DataType> WIDEST =
      List.of(
          DataType.BOOLEAN,
          DataType.TINYINT,
          DataType.SMALLINT,
          DataType.INTEGER,
          DataType.BIGINT,
          DataType.decimal(DataType.MAX_DECIMAL_PRECISION, DataType.MAX_DECIMAL_PRECISION),
          DataType.REAL,
          DataType.DOUBLE,
          DataType.VARCHAR,
          DataType.VARBINARY,
          DataType.UUID,
          DataType.DATE,
          DataType.time(9),
          DataType.timestamp(9),
          DataType.timestampTz(9),
          DataType.INTERVAL);

  private TypeListing() {}

  static void list(ListingBuilder listing) {
    WIDEST.stream()
        .sorted(Comparator.comparingInt(JdbcTypes::code))
        .forEach(type -> describe(type, listing.row()));
  }

  private static void describe(DataType type, ListingBuilder row) {
    String prefix = literalPrefix(type);
    boolean isText = type.equals(DataType.VARCHAR);
    row.set("TYPE_NAME", JdbcTypes.name(type))
        .set("DATA_TYPE", JdbcTypes.code(type))
        .set("PRECISION", JdbcTypes.precision(type))
        .set("LITERAL_PREFIX", prefix)
        .set("LITERAL_SUFFIX", prefix == null ? null : "'")
        .set("CREATE_PARAMS", parameters(type))
        .set("NULLABLE", DatabaseMetaData.typeNullable)
        .set("CASE_SENSITIVE", isText)
        .set(
            "SEARCHABLE", isText ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic)
        .set("UNSIGNED_ATTRIBUTE", false)
        .set("FIXED_PREC_SCALE", type.kind() == DataType.Kind.DECIMAL)
        .set("AUTO_INCREMENT", false)
        .set("MINIMUM_SCALE", 0)
        .set("MAXIMUM_SCALE", JdbcTypes.scale(type))
        .set("NUM_PREC_RADIX", type.isNumeric() ? 10 : null);
  }

  private static @Nullable String literalPrefix(DataType type) {
    return switch (type.kind()) {
      case VARCHAR -> "'";
      case VARBINARY -> "X'";
      case UUID, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, INTERVAL -> JdbcTypes.name(type) + " '";
      default -> null;
    };
  }

  private static @Nullable String parameters(DataType type) {
    return switch (type.kind()) {
      case DECIMAL -> "precision,scale";
      case TIME, TIMESTAMP, TIMESTAMP_TZ -> "precision";
      default -> null;
    };
  }

  /** Whether {@code {fn CONVERT}} goes from one constant of {@link java.sql.Types} to another. */
  static boolean converts(int fromCode, int toCode) {
    DataType from = JdbcTypes.scalarOf(fromCode);
    DataType to = JdbcTypes.scalarOf(toCode);
    if (from == null || to == null) {
      return false;
    }
    return from.kind() == to.kind()
        || from.equals(DataType.VARCHAR)
        || to.equals(DataType.VARCHAR)
        || (isNumberLike(from) && isNumberLike(to))
        || (isDated(from) && isDated(to))
        || (from.isTimestamp() && to.kind() == DataType.Kind.TIME);
  }

  private static boolean isNumberLike(DataType type) {
    return type.isNumeric() || type.equals(DataType.BOOLEAN);
  }

  private static boolean isDated(DataType type) {
    return type.isTimestamp() || type.equals(DataType.DATE);
  }
}
