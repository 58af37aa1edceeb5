package dev.parquetjdbc.adapter.settings;

import static java.util.stream.Collectors.joining;

import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import dev.parquetjdbc.vectors.memory.MemoryBudget;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns properties' text into {@link Settings}. */
final class SettingsParser {
  private static final int MAX_THREADS = 4096;
  private static final int MAX_BATCH_SIZE = 1 << 20;
  private static final Pattern SIZE = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?) ?(?:([kmgt])i?)?b?");

  private final Map<Property, String> given = new EnumMap<>(Property.class);

  SettingsParser(Map<String, String> properties) {
    properties.forEach((name, value) -> given.put(property(name), value));
  }

  private static Property property(String name) {
    return Stream.of(Property.values())
        .filter(property -> property.key().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                Fault.CANNOT_CONNECT.error(
                    "Unknown property '%s'. The properties are: %s",
                    name, Stream.of(Property.values()).map(Property::key).collect(joining(", "))));
  }

  Settings parse(Path root) {
    ReadOptions read =
        new ReadOptions(
            ReadOptions.OnMismatch.valueOf(choice(Property.ON_MISMATCH)),
            choice(Property.ON_BAD_FILE).equals("SKIP"),
            ReadOptions.Tables.valueOf(choice(Property.TABLES)),
            ReadOptions.Nested.valueOf(choice(Property.NESTED)),
            text(Property.LIST_SEPARATOR),
            flag(Property.BINARY_AS_STRING),
            flag(Property.UUID_AS_STRING),
            parsed(Property.TIME_ZONE, ZoneId::of, "a zone such as Europe/Oslo or +01:00"),
            choice(Property.INSTANTS).equals("LOCAL"),
            flag(Property.VERIFY_CHECKSUMS));
    return new Settings(
        root.toAbsolutePath().normalize(),
        read,
        isSet(Property.THREADS)
            ? count(Property.THREADS, MAX_THREADS)
            : Runtime.getRuntime().availableProcessors(),
        count(Property.BATCH_SIZE, MAX_BATCH_SIZE),
        isSet(Property.MEMORY_LIMIT)
            ? parsed(Property.MEMORY_LIMIT, SettingsParser::bytes, "a size such as 512MB")
            : MemoryBudget.DEFAULT_LIMIT,
        isSet(Property.TEMP_DIRECTORY)
            ? parsed(Property.TEMP_DIRECTORY, SettingsParser::path, "a path")
            : path(System.getProperty("java.io.tmpdir")),
        flag(Property.READ_ONLY),
        parsed(Property.ALLOW_PATHS, SettingsParser::paths, "paths separated by commas"));
  }

  private String text(Property property) {
    return given.getOrDefault(property, property.defaultValue());
  }

  private boolean isSet(Property property) {
    return !given.getOrDefault(property, "").isBlank();
  }

  /** Tools send an empty value for a property that the user left alone. */
  private String trimmed(Property property) {
    return isSet(property) ? text(property).strip() : property.defaultValue();
  }

  private String choice(Property property) {
    if (!property.choices().contains(trimmed(property).toLowerCase(Locale.ROOT))) {
      throw invalid(property, "one of " + String.join(", ", property.choices()));
    }
    return trimmed(property).toUpperCase(Locale.ROOT);
  }

  private boolean flag(Property property) {
    return choice(property).equals("TRUE");
  }

  private int count(Property property, int max) {
    String expected = "a whole number from 1 to " + max;
    int count = parsed(property, Integer::valueOf, expected);
    if (count < 1 || count > max) {
      throw invalid(property, expected);
    }
    return count;
  }

  private <T> T parsed(Property property, Function<String, T> parser, String expected) {
    try {
      return parser.apply(trimmed(property));
    } catch (IllegalArgumentException | DateTimeException e) {
      throw invalid(property, expected);
    }
  }

  private FaultException invalid(Property property, String expected) {
    return Fault.CANNOT_CONNECT.error(
        "Property %s is '%s', but must be %s", property.key(), text(property), expected);
  }

  private static long bytes(String text) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new IllegalArgumentException(text);
    }
    int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
    return (long) (Double.parseDouble(size.group(1)) * Math.pow(1024, power));
  }

  private static Path path(String text) {
    return Path.of(text).toAbsolutePath().normalize();
  }

  private static List<Path> paths(String text) {
    return Stream.of(text.split(",", -1))
        .filter(each -> !each.isBlank())
        .map(each -> path(each.strip()))
        .toList();
  }
}
