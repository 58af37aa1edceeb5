package dev.parquetjdbc.vectors;

/** A named column, or a field of a ROW. */
public record Field(String name, DataType type, boolean nullable) {
  public Field(String name, DataType type) {
    this(name, type, true);
  }

  @Override
  public String toString() {
    return name + " " + type;
  }
}
