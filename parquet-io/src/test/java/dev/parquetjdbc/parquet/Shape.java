package dev.parquetjdbc.parquet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;

/** A field that parquet-java can write, and the values that we should read back from it. */
record Shape(String declaration, Filler filler) {
  /** Adds a value near {@code level} to a group, and returns it boxed. */
  interface Filler {
    Object add(Group parent, int field, long level, Random random);
  }

  static final List<Shape> LEAVES =
      List.of(
          leaf("boolean flag", n -> n > 0, n -> n > 0),
          leaf("int32 small (INTEGER(16,true))", n -> (int) n, n -> (int) n),
          leaf("int32 unsigned (INTEGER(32,false))", n -> (int) n, n -> n & 0xFFFF_FFFFL),
          leaf("int64 big", n -> n * 0x9E3779B97F4A7C15L, n -> n * 0x9E3779B97F4A7C15L),
          leaf(
              "int64 huge (INTEGER(64,false))",
              n -> n,
              n -> new BigDecimal(Long.toUnsignedString(n))),
          leaf("float single", n -> (float) floating(n), n -> (float) floating(n)),
          leaf("double real", Shape::floating, Shape::floating),
          leaf("binary text (STRING)", n -> Binary.fromString(text(n)), Shape::text),
          leaf("int32 day (DATE)", n -> (int) n, LocalDate::ofEpochDay),
          leaf(
              "int32 clock (TIME(MILLIS,false))",
              n -> 1000 * (int) Math.abs(n),
              n -> LocalTime.ofSecondOfDay(Math.abs(n))),
          leaf(
              "int64 instant (TIMESTAMP(MILLIS,true))",
              n -> 1000 * n,
              n -> LocalDateTime.ofEpochSecond(n, 0, ZoneOffset.UTC).atOffset(ZoneOffset.UTC)),
          leaf(
              "int96 old",
              n -> new NanoTime((int) (2_440_588 + 300 * n), 7).toBinary(),
              n -> LocalDate.ofEpochDay(300 * n).atTime(0, 0, 0, 7)),
          leaf("int64 price (DECIMAL(12,2))", n -> n, n -> BigDecimal.valueOf(n, 2)),
          leaf(
              "fixed_len_byte_array(5) fee (DECIMAL(10,1))",
              n -> fixed(BigInteger.valueOf(n), 5),
              n -> BigDecimal.valueOf(n, 1)),
          leaf(
              "fixed_len_byte_array(16) debt (DECIMAL(38,3))",
              n -> fixed(power(n), 16),
              n -> new BigDecimal(power(n), 3)),
          leaf(
              "binary loose (DECIMAL(38,0))",
              n -> Binary.fromConstantByteArray(power(n).toByteArray()),
              n -> new BigDecimal(power(n))),
          leaf(
              "fixed_len_byte_array(16) uid (UUID)",
              n ->
                  Binary.fromConstantByteArray(
                      ByteBuffer.allocate(16).putLong(n).putLong(1).array()),
              n -> new UUID(n, 1)));

  private static double floating(long n) {
    return n % 97 == 5 ? Double.NaN : n % 89 == 3 ? -0.0 : n / 4.0;
  }

  private static String text(long n) {
    return (n < 0 ? "é" : "e") + "long enough to be cut short ".repeat((int) Math.abs(n % 4)) + n;
  }

  private static BigInteger power(long n) {
    return BigInteger.valueOf(n).pow(7);
  }

  private static Binary fixed(BigInteger value, int width) {
    byte[] bytes = new byte[width];
    for (int i = 0; i < width; i++) {
      bytes[i] = value.shiftRight(8 * (width - 1 - i)).byteValue();
    }
    return Binary.fromConstantByteArray(bytes);
  }

  private static Shape leaf(
      String declaration, LongFunction<Object> stored, LongFunction<Object> expected) {
    return new Shape(
        declaration + ";",
        (parent, field, level, random) -> {
          long n = level + random.nextInt(20);
          put(parent, field, stored.apply(n));
          return expected.apply(n);
        });
  }

  private static void put(Group parent, int field, Object value) {
    if (value instanceof Boolean flag) {
      parent.add(field, flag);
    } else if (value instanceof Integer number) {
      parent.add(field, number.intValue());
    } else if (value instanceof Long number) {
      parent.add(field, number.longValue());
    } else if (value instanceof Float number) {
      parent.add(field, number.floatValue());
    } else if (value instanceof Double number) {
      parent.add(field, number.doubleValue());
    } else {
      parent.add(field, (Binary) value);
    }
  }

  static Shape named(String name) {
    return LEAVES.stream()
        .filter(leaf -> leaf.declaration.matches("\\S+ " + name + "[ ;].*"))
        .findFirst()
        .orElseThrow();
  }

  Shape required() {
    return new Shape("required " + declaration, filler);
  }

  /** Null now and then, and for long stretches. */
  Shape optional() {
    return new Shape(
        "optional " + declaration,
        (parent, field, level, random) -> {
          long stretch = Math.floorMod(level / 60, 5);
          return stretch == 1 || (stretch > 2 && random.nextInt(4) == 0)
              ? null
              : filler.add(parent, field, level, random);
        });
  }

  static Shape struct(String name, Shape... fields) {
    return new Shape(
        "group " + name + body(List.of(fields)),
        (parent, field, level, random) ->
            fill(parent.addGroup(field), List.of(fields), level, random));
  }

  static Shape list(String name, Shape element) {
    return new Shape(
        "group " + name + " (LIST) { repeated group list" + body(List.of(element)) + "}",
        (parent, field, level, random) ->
            entries(parent.addGroup(field), List.of(element), level, random).stream()
                .map(entry -> entry.get(0))
                .toList());
  }

  /** Its keys sometimes repeat. */
  static Shape map(String name, Shape key, Shape value) {
    return new Shape(
        "group " + name + " (MAP) { repeated group key_value" + body(List.of(key, value)) + "}",
        (parent, field, level, random) -> {
          Map<Object, Object> map = new LinkedHashMap<>();
          entries(parent.addGroup(field), List.of(key, value), level, random)
              .forEach(entry -> map.put(entry.get(0), entry.get(1)));
          return map;
        });
  }

  private static List<List<Object>> entries(
      Group group, List<Shape> fields, long level, Random random) {
    int count = random.nextInt(40) == 0 ? 15 : random.nextInt(4);
    return Stream.generate(
            () -> fill(group.addGroup(0), fields, level + random.nextInt(100), random))
        .limit(count)
        .toList();
  }

  static String body(List<Shape> fields) {
    return fields.stream().map(Shape::declaration).collect(Collectors.joining(" ", " { ", " }"));
  }

  static List<Object> fill(Group group, List<Shape> fields, long level, Random random) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      values.add(fields.get(i).filler.add(group, i, level, random));
    }
    return values;
  }

  /** Every leaf, optional; some required; and lists, maps and structs inside each other. */
  static List<Shape> everything() {
    List<Shape> shapes = new ArrayList<>(LEAVES.stream().map(Shape::optional).toList());
    Shape text = named("text");
    Shape day = named("day");
    shapes.add(
        struct(
                "place",
                day.optional(),
                struct("inner", text.optional(), named("real").required()).optional())
            .optional());
    shapes.add(struct("sure", named("big").required(), text.required()).required());
    shapes.add(list("tags", text.optional()).optional());
    shapes.add(
        list(
                "grid",
                list(
                        "element",
                        struct("element", day.required(), named("debt").optional()).optional())
                    .optional())
            .required());
    shapes.add(
        map("lookup", text.required(), list("value", named("flag").optional()).optional())
            .optional());
    return shapes;
  }
}
