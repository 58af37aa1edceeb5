package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.catalog.TableName;
import dev.parquetjdbc.adapter.catalog.TableReference;
import dev.parquetjdbc.adapter.sql.Names;
import dev.parquetjdbc.adapter.sql.Planner;
import dev.parquetjdbc.adapter.sql.Source;
import dev.parquetjdbc.adapter.sql.parser.Errors;
import dev.parquetjdbc.adapter.sql.parser.Literals;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import dev.parquetjdbc.vectors.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The standard's {@code schemata}, {@code tables} and {@code columns}, as rows of constants. */
final class InformationSchema {
  private static final String SCHEMA = "information_schema";
  private static final SqlParserPos NOWHERE = SqlParserPos.ZERO;

  private InformationSchema() {}

  /** A folder of that name comes first. */
  static boolean has(SqlNode node, Surroundings surroundings) {
    return node instanceof SqlIdentifier name
        && name.names.size() == 2
        && name.names.get(0).equalsIgnoreCase(SCHEMA)
        && surroundings
                .resolution()
                .sources()
                .find(new TableReference.Named(SCHEMA, name.names.get(1)))
            == null;
  }

  static From read(SqlIdentifier name, Surroundings surroundings) {
    Resolution resolution = surroundings.resolution();
    String table = Names.fold(name.names.get(1));
    Stream<TableName> tables =
        resolution.sources().names().stream()
            .sorted(Comparator.comparing(TableName::schema).thenComparing(TableName::name));
    From from =
        switch (table) {
          case "schemata" ->
              rows(
                  Stream.concat(Stream.of(TableName.MAIN_SCHEMA), tables.map(TableName::schema))
                      .distinct()
                      .map(schema -> List.of("", schema)),
                  resolution,
                  "catalog_name",
                  "schema_name");
          case "tables" ->
              rows(
                  tables.map(
                      each ->
                          List.of(
                              "",
                              each.schema(),
                              each.name(),
                              isView(each, resolution) ? "VIEW" : "BASE TABLE")),
                  resolution,
                  "table_catalog",
                  "table_schema",
                  "table_name",
                  "table_type");
          case "columns" ->
              rows(
                  tables.flatMap(each -> columns(each, resolution)),
                  resolution,
                  "table_catalog",
                  "table_schema",
                  "table_name",
                  "column_name",
                  "ordinal_position",
                  "is_nullable",
                  "data_type");
          default ->
              throw Errors.at(
                  name, Fault.UNKNOWN_TABLE, "%s has only schemata, tables and columns", SCHEMA);
        };
    return from.map(column -> column.in(SCHEMA, table));
  }

  private static @Nullable Source find(TableName table, Resolution resolution) {
    return resolution.sources().find(new TableReference.Named(table.schema(), table.name()));
  }

  private static boolean isView(TableName table, Resolution resolution) {
    try {
      return find(table, resolution) instanceof Source.View;
    } catch (FaultException unreadable) {
      resolution.cancellation().check();
      return false;
    }
  }

  /** As in JDBC's metadata, a table that cannot be read does not hide the others. */
  private static Stream<List<?>> columns(TableName table, Resolution resolution) {
    try {
      Source source = find(table, resolution);
      List<Field> fields =
          source == null
              ? List.of()
              : Planner.columns(source, resolution.sources(), resolution.cancellation());
      return IntStream.range(0, fields.size())
          .mapToObj(
              i ->
                  List.of(
                      "",
                      table.schema(),
                      table.name(),
                      fields.get(i).name(),
                      i + 1,
                      fields.get(i).nullable() ? "YES" : "NO",
                      fields.get(i).type().toString()));
    } catch (FaultException unreadable) {
      resolution.cancellation().check();
      return Stream.empty();
    }
  }

  private static From rows(Stream<List<?>> values, Resolution resolution, String... names) {
    List<List<?>> rows = values.toList();
    List<SqlNode> lists = new ArrayList<>();
    for (String name : names) {
      int index = lists.size();
      DataType type =
          DataType.array(name.equals("ordinal_position") ? DataType.INTEGER : DataType.VARCHAR);
      lists.add(
          Literals.constant(type, rows.stream().map(row -> row.get(index)).toList(), NOWHERE));
    }
    return resolution.read(
        new Definition.Unnest(Selects.select(lists, From.nothing()), false),
        Selects.headings(names));
  }
}
