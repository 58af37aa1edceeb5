package dev.parquetjdbc.adapter.sql;

import com.google.common.collect.Streams;
import dev.parquetjdbc.adapter.ResultColumn;
import dev.parquetjdbc.adapter.plan.Optimizer;
import dev.parquetjdbc.adapter.sql.convert.Conversion;
import dev.parquetjdbc.adapter.sql.parser.Parser;
import dev.parquetjdbc.adapter.sql.parser.Statement;
import dev.parquetjdbc.adapter.sql.resolve.Heading;
import dev.parquetjdbc.adapter.sql.resolve.Resolution;
import dev.parquetjdbc.adapter.sql.resolve.ResolvedQuery;
import dev.parquetjdbc.engine.plan.Plan;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Field;
import java.util.List;
import java.util.stream.IntStream;

/** Takes a parsed query through resolution, validation, conversion and optimisation. */
public final class Planner {
  private Planner() {}

  /** A plan for parameters of the given types. */
  public static PlannedQuery plan(
      Statement.Query query,
      List<DataType> parameterTypes,
      Sources sources,
      Cancellation cancellation) {
    try {
      Resolution resolution = new Resolution(sources, parameterTypes, cancellation);
      ResolvedQuery resolved = resolution.resolve(query.tree());
      Conversion conversion = new Conversion(resolution.definitions(), cancellation);
      conversion.validate(resolved.node());
      Plan plan = Optimizer.optimize(conversion.convert(resolved.node()), cancellation);
      return new PlannedQuery(
          plan,
          Streams.zip(resolved.headings().stream(), plan.types().stream(), Heading::resultColumn)
              .toList(),
          IntStream.range(0, parameterTypes.size()).mapToObj(conversion::parameterType).toList(),
          resolution.tables());
    } catch (StackOverflowError e) {
      throw Parser.tooDeepForStack();
    }
  }

  /**
   * Validates a view, which may not use an earlier view of its own name, and returns its columns.
   */
  public static List<Field> columns(Source.View view, Sources sources, Cancellation cancellation) {
    try {
      Resolution resolution = new Resolution(sources, List.of(), cancellation);
      ResolvedQuery resolved = resolution.resolveAsTable(view);
      List<DataType> types =
          new Conversion(resolution.definitions(), cancellation).validate(resolved.node());
      return Streams.zip(resolved.headings().stream(), types.stream(), Heading::resultColumn)
          .map(ResultColumn::field)
          .toList();
    } catch (StackOverflowError e) {
      throw Parser.tooDeepForStack();
    }
  }
}
