package dev.parquetjdbc.jdbc;

import dev.parquetjdbc.convert.JdbcTypes;
import dev.parquetjdbc.convert.LegacyTimes;
import dev.parquetjdbc.convert.Literals;
import dev.parquetjdbc.engine.expr.Expr.Literal;
import dev.parquetjdbc.support.SelfWrapper;
import dev.parquetjdbc.support.SqlErrors;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types of a statement's parameters, and the values bound to them so far. */
final class Parameters implements ParameterMetaData, SelfWrapper {
  private final List<DataType> types;
  private final @Nullable Literal[] values;

  Parameters(List<DataType> types) {
    this.types = types;
    this.values = new Literal[types.size()];
  }

  private DataType type(int index) throws SQLException {
    if (index < 1 || index > types.size()) {
      throw SqlErrors.invalidIndex("parameter", index, types.size());
    }
    return types.get(index - 1);
  }

  /**
   * The SQL value for an object; the calendar gives the zone of the {@code java.sql} date classes.
   */
  Literal literal(int index, @Nullable Object value, @Nullable Calendar calendar)
      throws SQLException {
    // Beside a column of instants, a Timestamp is the instant that getTimestamp gave for it.
    if (value instanceof Timestamp timestamp && type(index).kind() == DataType.Kind.TIMESTAMP_TZ) {
      return Literals.of(timestamp.toInstant());
    }
    return Literals.of(
        value instanceof Date legacy ? LegacyTimes.toLocal(legacy, calendar) : value);
  }

  void bind(int index, SqlErrors.Work<Literal> value) throws SQLException {
    type(index);
    values[index - 1] = SqlErrors.guard(() -> withinRange(index, value));
  }

  private static Literal withinRange(int index, SqlErrors.Work<Literal> value) throws SQLException {
    try {
      return value.run();
    } catch (FaultException e) {
      throw e.fault().error("Parameter %d: %s", index, e.getMessage());
    } catch (ArithmeticException | DateTimeException e) {
      throw Fault.OUT_OF_RANGE.error("Parameter %d is out of range: %s", index, e.getMessage());
    }
  }

  void clear() {
    Arrays.fill(values, null);
  }

  List<Literal> bound() throws SQLException {
    List<Literal> bound = new ArrayList<>(values.length);
    for (Literal value : values) {
      if (value == null) {
        throw SqlErrors.of(
            Fault.MISSING_PARAMETER, "Parameter " + (bound.size() + 1) + " has no value");
      }
      bound.add(value);
    }
    return bound;
  }

  @Override
  public int getParameterCount() {
    return types.size();
  }

  @Override
  public int isNullable(int index) throws SQLException {
    type(index);
    return parameterNullable;
  }

  @Override
  public boolean isSigned(int index) throws SQLException {
    return type(index).isNumeric();
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    return JdbcTypes.precision(type(index));
  }

  @Override
  public int getScale(int index) throws SQLException {
    return JdbcTypes.scale(type(index));
  }

  @Override
  public int getParameterType(int index) throws SQLException {
    return JdbcTypes.code(type(index));
  }

  @Override
  public String getParameterTypeName(int index) throws SQLException {
    return JdbcTypes.name(type(index));
  }

  @Override
  public String getParameterClassName(int index) throws SQLException {
    return JdbcTypes.objectClass(type(index)).getName();
  }

  @Override
  public int getParameterMode(int index) throws SQLException {
    type(index);
    return parameterModeIn;
  }
}
