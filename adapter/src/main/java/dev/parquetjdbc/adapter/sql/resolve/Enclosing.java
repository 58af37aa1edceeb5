package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.algebra.Aggregation;
import dev.parquetjdbc.adapter.sql.parser.Call;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A FROM clause as a query inside it sees it. It notes which of its columns that query uses. */
final class Enclosing {
  private final From from;
  private final @Nullable Enclosing parent;
  private final Map<Slot, SqlNode> used = new LinkedHashMap<>();

  Enclosing(From from, @Nullable Enclosing parent) {
    this.from = from;
    this.parent = parent;
  }

  From from() {
    return from;
  }

  @Nullable Enclosing parent() {
    return parent;
  }

  /** An expression over this FROM clause, as the inner query must write it. */
  SqlNode capture(SqlNode value) {
    return capture(value, slot -> true);
  }

  SqlNode capture(SqlNode value, Predicate<Slot> isOuter) {
    if (value instanceof ColumnReference column && isOuter.test(column.slot())) {
      used.putIfAbsent(column.slot(), column);
      return Call.of(column.slot(), column.getParserPosition());
    }
    if (Call.meaningOf(value) instanceof Aggregation) {
      Slot slot = new Slot(value, 0);
      used.put(slot, value);
      return Call.of(slot, value.getParserPosition());
    }
    return value instanceof Call call && (Call.hasColumn(call) || Call.hasAggregate(call))
        ? Call.of(
            call.meaning(),
            call.getParserPosition(),
            call.getOperandList().stream().map(operand -> capture(operand, isOuter)).toList())
        : value;
  }

  /** The columns that resolved expressions use. */
  static Set<Slot> slotsOf(List<SqlNode> values) {
    Set<Slot> slots = new HashSet<>();
    for (SqlNode value : values) {
      if (value instanceof ColumnReference column) {
        slots.add(column.slot());
      } else if (value instanceof Call call && Call.hasColumn(call)) {
        slots.addAll(slotsOf(call.getOperandList()));
      }
    }
    return slots;
  }

  List<Slot> slots() {
    return List.copyOf(used.keySet());
  }

  /** The given operands of a {@link Closure}, and then the values of the slots. */
  List<SqlNode> operands(List<SqlNode> first) {
    return Stream.concat(first.stream(), used.values().stream()).toList();
  }
}
