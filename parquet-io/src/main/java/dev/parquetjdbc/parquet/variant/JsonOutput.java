package dev.parquetjdbc.parquet.variant;

import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.memory.Reservation;
import dev.parquetjdbc.vectors.text.JsonText;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The JSON text of one value, counted in a reservation as it grows. */
final class JsonOutput {
  /** The characters, their copy while the builder grows, and their UTF-8. */
  private static final int BYTES_PER_CHARACTER = 8;

  private final StringBuilder text = new StringBuilder();
  private final Reservation memory;
  private long reserved;

  JsonOutput(Reservation memory) {
    this.memory = memory;
  }

  void append(String json) {
    long needed = BYTES_PER_CHARACTER * ((long) text.length() + json.length());
    if (needed > reserved) {
      memory.grow(needed - reserved);
      reserved = needed;
    }
    text.append(json);
  }

  /** A value of any SQL type that is not nested. */
  void append(DataType type, @Nullable Object value) {
    append(JsonText.of(type, value, ZoneOffset.UTC));
  }

  /** Writes an array of {@code count} elements. */
  void appendArray(int count, IntConsumer element) {
    append("[");
    for (int i = 0; i < count; i++) {
      append(i == 0 ? "" : ",");
      element.accept(i);
    }
    append("]");
  }

  /** Writes an object, given what writes each member's value. */
  void appendObject(Map<String, Runnable> members) {
    String separator = "";
    append("{");
    for (Map.Entry<String, Runnable> member : members.entrySet()) {
      append(separator + JsonText.quote(member.getKey()) + ":");
      member.getValue().run();
      separator = ",";
    }
    append("}");
  }

  /** The text so far, after which it starts again. */
  String take() {
    String json = text.toString();
    text.setLength(0);
    return json;
  }
}
