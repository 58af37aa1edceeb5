package dev.parquetjdbc.adapter;

import dev.parquetjdbc.adapter.catalog.TableName;
import dev.parquetjdbc.adapter.settings.Settings;
import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.Field;
import java.util.List;

/** One connection's state. Any thread may use it. Failures are FaultExceptions. */
public final class Session implements AutoCloseable {
  /** A table or a view, for listings. */
  public record Relation(TableName name, boolean isView) {}

  public Session(Settings settings) {}

  public Settings settings() {
    throw new UnsupportedOperationException();
  }

  public List<String> schemas() {
    throw new UnsupportedOperationException();
  }

  public List<Relation> relations() {
    throw new UnsupportedOperationException();
  }

  /** The columns that {@code SELECT *} returns. */
  public List<Field> columns(Relation relation) {
    throw new UnsupportedOperationException();
  }

  /** The schema in which bare table names are looked up. */
  public String schema() {
    throw new UnsupportedOperationException();
  }

  public void setSchema(String schema) {
    throw new UnsupportedOperationException();
  }

  /** The words that need quoting as names. This loads the parser. */
  public List<String> reservedWords() {
    throw new UnsupportedOperationException();
  }

  /** Parses and checks one statement. JDBC escapes are part of the grammar. */
  public Command prepare(String sql, Cancellation cancellation) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
