package dev.parquetjdbc.engine.function.nested;

import static dev.parquetjdbc.vectors.DataType.BIGINT;
import static dev.parquetjdbc.vectors.DataType.INTERVAL;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.function.Coercion;
import dev.parquetjdbc.engine.function.Functions;
import dev.parquetjdbc.engine.function.kernel.Arguments;
import dev.parquetjdbc.engine.function.kernel.Binding;
import dev.parquetjdbc.engine.function.kernel.Row;
import dev.parquetjdbc.engine.function.kernel.Signature;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.DataType.Kind;
import dev.parquetjdbc.vectors.ExactBuilder;
import dev.parquetjdbc.vectors.Interval;
import dev.parquetjdbc.vectors.ListBuilder;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.VectorBuilder;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Arrays of evenly spaced integers or timestamps. */
final class Series {
  private Series() {}

  static Binding bind(Signature call, boolean inclusive) {
    if (call.size() == 1) {
      return Binding.to(call.calledAs(), new Expr.Literal(BIGINT, 0L), call.get(0));
    }
    if (!Coercion.isTemporal(call.type(0)) && !call.is(2, Kind.INTERVAL)) {
      return call.orDefault(2, BIGINT, 1L)
          .takes(BIGINT, BIGINT, BIGINT)
          .returns(DataType.array(BIGINT), in -> integers(in, inclusive));
    }
    if (call.is(0, Kind.TIMESTAMP_TZ)) {
      Expr local =
          Functions.call(
              call.calledAs(), call.takes(DataType.TIMESTAMP, DataType.TIMESTAMP, INTERVAL).all());
      return Binding.to(Coercion.cast(local, DataType.array(DataType.TIMESTAMP_TZ)));
    }
    return call.takes(DataType.TIMESTAMP, DataType.TIMESTAMP, INTERVAL)
        .boxed(DataType.array(DataType.TIMESTAMP), row -> timestamps(row, inclusive));
  }

  private static Vector integers(Arguments in, boolean inclusive) {
    ListBuilder out = (ListBuilder) VectorBuilder.of(DataType.array(BIGINT));
    ExactBuilder elements = (ExactBuilder) out.elements();
    for (int row = 0; row < in.count(); row++) {
      long start = in.longs(0)[row];
      long step = in.longs(2)[row];
      long span = Math.subtractExact(in.longs(1)[row], start);
      boolean empty = step == 0 || Long.signum(span) == -Long.signum(step);
      long steps = empty ? 0 : span / step;
      int count = empty ? 0 : Row.checkSize(steps + (inclusive || span % step != 0 ? 1.0 : 0.0));
      in.checkResultSize(((long) elements.size() + count) * Long.BYTES);
      elements.reserve(count);
      for (int i = 0; i < count; i++) {
        elements.appendLong(start + i * step);
      }
      out.endList();
    }
    return out.build();
  }

  private static List<LocalDateTime> timestamps(Row row, boolean inclusive) {
    Interval step = row.interval(2);
    int direction = Integer.signum(Integer.signum(step.months()) + Long.signum(step.micros()));
    LocalDateTime stop = row.get(1, LocalDateTime.class);
    List<LocalDateTime> series = new ArrayList<>();
    LocalDateTime at = row.get(0, LocalDateTime.class);
    while (direction != 0
        && Integer.signum(stop.compareTo(at)) * direction >= (inclusive ? 0 : 1)) {
      series.add(at);
      Row.checkSize(series.size() * 16.0);
      at = at.plusMonths(step.months()).plus(step.micros(), ChronoUnit.MICROS);
    }
    return series;
  }
}
