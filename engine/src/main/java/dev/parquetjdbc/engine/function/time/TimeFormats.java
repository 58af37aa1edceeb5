package dev.parquetjdbc.engine.function.time;

import static dev.parquetjdbc.vectors.DataType.TIMESTAMP;
import static dev.parquetjdbc.vectors.DataType.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.parquetjdbc.engine.function.Coercion;
import dev.parquetjdbc.engine.function.kernel.Arguments;
import dev.parquetjdbc.engine.function.kernel.Binding;
import dev.parquetjdbc.engine.function.kernel.Configured;
import dev.parquetjdbc.engine.function.kernel.Row;
import dev.parquetjdbc.engine.function.kernel.Signature;
import dev.parquetjdbc.vectors.BytesBuilder;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.DataType.Kind;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.text.TemporalText;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The kernels that format and parse dates and times. */
final class TimeFormats {
  private TimeFormats() {}

  static Binding format(Signature call, Function<String, TimeFormat> syntax) {
    call.arity(2)
        .assume(0, TIMESTAMP)
        .coerce(1, VARCHAR)
        .require(Coercion.isTemporal(call.type(0)));
    return call.returns(
        VARCHAR,
        Configured.by(
            1,
            VARCHAR,
            text -> {
              TimeFormat format = syntax.apply(text);
              return in -> format(in, format);
            }));
  }

  private static Vector format(Arguments in, TimeFormat format) {
    LocalTimes times = LocalTimes.of(in, 0);
    ZoneId zone = in.type(0).kind() == Kind.TIMESTAMP_TZ ? in.zone() : null;
    LocalTimes utc =
        zone == null
            ? times
            : LocalTimes.of(in.vector(0), in.type(0), ZoneOffset.UTC, in.scratch());
    boolean dateOnly =
        format.items().stream().noneMatch(item -> "HIMSfgnpz".indexOf(item.code()) >= 0);
    BytesBuilder out = new BytesBuilder();
    byte[] text = {};
    for (int row = 0; row < in.count(); row++) {
      if (!dateOnly || row == 0 || times.days()[row] != times.days()[row - 1]) {
        int offset = (int) (times.second(row) - utc.second(row));
        text = format.format(times.days()[row], times.nanos()[row], zone, offset).getBytes(UTF_8);
      }
      out.appendBytes(text);
      in.checkResultSize(out.retainedBytes());
    }
    return out.build();
  }

  /** What strptime gives: an instant if its format has a zone, in nanoseconds if that has them. */
  static DataType parsedType(Signature call) {
    String format = String.valueOf(call.arity(2).literal(1)).replace("%%", "");
    int digits = format.contains("%n") ? 9 : 6;
    return format.contains("%z") || format.contains("%Z")
        ? DataType.timestampTz(digits)
        : DataType.timestamp(digits);
  }

  static Binding parse(
      Signature call, DataType type, Function<String, TimeFormat> syntax, boolean nullOnFailure) {
    return call.takes(VARCHAR, VARCHAR)
        .returns(
            type,
            Configured.boxed(
                1,
                type,
                text -> {
                  TimeFormat format = syntax.apply(text);
                  return row -> parse(row, format, type, nullOnFailure);
                }));
  }

  private static @Nullable Object parse(
      Row row, TimeFormat format, DataType type, boolean nullOnFailure) {
    TemporalText.Written written = TimeParser.parse(format, row.string(0));
    if (written == null && !nullOnFailure) {
      throw Fault.INVALID_DATETIME.error(
          "'%s' is not a date or time in the format '%s'", row.string(0), row.string(1));
    }
    return written == null ? null : written.as(type, row.zone());
  }
}
