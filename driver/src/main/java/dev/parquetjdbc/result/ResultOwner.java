package dev.parquetjdbc.result;

import java.sql.SQLException;
import java.sql.Statement;

/** The statement that made a result, as the result sees it. */
public interface ResultOwner extends Statement {
  /** Called once, by the thread that closes the result. */
  void resultClosed(ParquetResultSet result) throws SQLException;
}
