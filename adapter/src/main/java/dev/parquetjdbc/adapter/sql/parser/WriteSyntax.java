package dev.parquetjdbc.adapter.sql.parser;

import dev.parquetjdbc.vectors.Fault;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Makes what the grammar's actions need for the statements that write. */
final class WriteSyntax {
  private static final Set<Integer> IN_PARAMETER_ROW =
      Set.of(GrammarConstants.HOOK, GrammarConstants.COMMA);

  private WriteSyntax() {}

  static Statement.Query query(String sql, SqlNode tree, int parameterCount) {
    return new Statement.Query(sql, Statement.Mode.RUN, tree, parameterCount);
  }

  static Statement.Name name(SqlIdentifier name) {
    int count = name.names.size();
    if (count > 2) {
      throw Errors.at(name, Fault.UNKNOWN_TABLE, "A table's name has at most two parts");
    }
    return new Statement.Name(count == 1 ? null : name.names.get(0), name.names.get(count - 1));
  }

  static String unquote(Token string) {
    return string.image.substring(1, string.image.length() - 1).replace("''", "'");
  }

  /** Whether the tokens spell {@code VALUES (?, ?, ...)}. */
  static boolean isParameterRow(Token first, Token last) {
    if (first.kind != GrammarConstants.VALUES || first.next.kind != GrammarConstants.LPAREN) {
      return false;
    }
    Token token = first.next.next;
    while (IN_PARAMETER_ROW.contains(token.kind)) {
      token = token.next;
    }
    return token == last;
  }

  static void refuseCopyFrom() {
    throw Fault.UNSUPPORTED.error(
        "COPY FROM is not supported. Use INSERT INTO t SELECT * FROM 'path'");
  }
}
