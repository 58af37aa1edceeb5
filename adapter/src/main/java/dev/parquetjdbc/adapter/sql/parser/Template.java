package dev.parquetjdbc.adapter.sql.parser;

import dev.parquetjdbc.adapter.sql.algebra.Operation;
import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.function.Comparison;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.text.NumberText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * A simple query with parameters in place of the constants of its WHERE, LIMIT and OFFSET, so that
 * the look-ups and pages that a client spells out can share a plan. Only constants whose meaning
 * follows from their type alone are replaced.
 */
public final class Template {
  private static final int MAX_LENGTH = 4000;
  private static final Pattern VARYING = Pattern.compile("'[^']*+'|\\d++");
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "%");
  private static final Set<String> LOGIC = Set.of("and", "or", "not");

  private final List<Expr.Literal> values = new ArrayList<>();
  private final Statement.Query query;

  private Template(Statement.Query original, Select select, @Nullable SqlOrderBy ordering) {
    SqlNode tree = withParameters(select);
    if (ordering != null) {
      tree =
          new SqlOrderBy(
              ordering.getParserPosition(),
              tree,
              ordering.orderList,
              ordering.offset == null ? null : replace(ordering.offset, false),
              ordering.fetch == null ? null : replace(ordering.fetch, false));
    }
    query = new Statement.Query(original.sql(), original.mode(), tree, values.size());
  }

  /** Null unless the query is one short SELECT from one table, with constants to replace. */
  public static @Nullable Template of(Statement.Query query) {
    SqlOrderBy ordering = query.tree() instanceof SqlOrderBy ordered ? ordered : null;
    if (query.mode() != Statement.Mode.RUN
        || query.parameterCount() > 0
        || query.sql().length() > MAX_LENGTH
        || !((ordering == null ? query.tree() : ordering.query) instanceof Select select)
        || select.getFrom() == null
        || select.getFrom().getKind() == SqlKind.JOIN) {
      return null;
    }
    Template template = new Template(query, select, ordering);
    return template.values.isEmpty() ? null : template;
  }

  public Statement.Query query() {
    return query;
  }

  /** The constants, as values for the query's parameters. */
  public List<Expr.Literal> values() {
    return values;
  }

  /** The text without its digits and strings. */
  public String outline() {
    return VARYING.matcher(query.sql()).replaceAll("?");
  }

  /** Whether a template with the same outline differs only in its values. */
  public boolean matches(Template other) {
    return query.tree().equalsDeep(other.query.tree(), Litmus.IGNORE);
  }

  private Select withParameters(Select select) {
    SqlNode where = select.getWhere();
    return where == null ? select : select.withWhere(replace(where, false));
  }

  private SqlNode replace(SqlNode node, boolean takesText) {
    if (!(node instanceof Call call)) {
      return node;
    }
    if (call.meaning() instanceof Operation.Constant constant
        && constant.value() instanceof Expr.Literal literal
        && (literal.type().isNumeric() || (takesText && isPlainText(literal)))) {
      values.add(literal);
      return new SqlDynamicParam(values.size() - 1, call.getParserPosition());
    }
    String name = call.meaning() instanceof Operation.Named named ? named.name() : "";
    boolean passesText =
        (call.meaning() instanceof Operation.Cast cast && !cast.type().equals(DataType.VARCHAR))
            || Comparison.named(name) != null;
    if (!passesText && !ARITHMETIC.contains(name) && !LOGIC.contains(name)) {
      return node;
    }
    List<SqlNode> operands = new ArrayList<>();
    for (SqlNode operand : call.getOperandList()) {
      operands.add(replace(operand, passesText));
    }
    return Call.of(call.meaning(), call.getParserPosition(), operands);
  }

  /** Text that is a number can decide the type in which it is compared. */
  private static boolean isPlainText(Expr.Literal literal) {
    return literal.type().equals(DataType.VARCHAR)
        && literal.value() instanceof String text
        && NumberText.parseDecimal(text, 0) == null;
  }
}
