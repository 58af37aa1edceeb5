package dev.parquetjdbc.adapter.sql.parser;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A SELECT as written. It selects {@code *} until it is given a list. */
public final class Select extends SqlSelect {
  private boolean distinct;
  private List<SqlNode> distinctOn = List.of();

  public Select(SqlParserPos position) {
    super(
        position,
        null,
        SqlNodeList.of(Call.of(Form.Star.ALL, position)),
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  public static Select allOf(SqlNode from) {
    Select select = new Select(from.getParserPosition());
    select.setFrom(from);
    return select;
  }

  public boolean isDistinctRows() {
    return distinct;
  }

  void setDistinct() {
    distinct = true;
  }

  public List<SqlNode> distinctOn() {
    return distinctOn;
  }

  void setDistinctOn(List<SqlNode> keys) {
    distinctOn = keys;
  }
}
