package dev.parquetjdbc.jdbc;

import dev.parquetjdbc.adapter.settings.Settings;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.text.PercentEscapes;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The parts of {@code jdbc:parquet:LOCATION[?name=value&...]}. Failures are FaultExceptions. */
public final class ParquetUrl {
  public static final String PREFIX = "jdbc:parquet:";

  private static final String FILE_SCHEME = "file:";

  /** The start of a long path on Windows, whose question mark begins no properties. */
  private static final String LONG_PATH = "\\\\?\\";

  private ParquetUrl() {}

  public static boolean hasPrefix(String url) {
    return startsWith(url, PREFIX);
  }

  private static boolean startsWith(String text, String start) {
    return text.regionMatches(true, 0, start, 0, start.length());
  }

  static Settings settings(String url, @Nullable Properties given) {
    return Settings.parse(location(url), properties(url, given));
  }

  private static int endOfLocation(String url) {
    int mark =
        url.indexOf(
            '?',
            url.startsWith(LONG_PATH, PREFIX.length()) ? PREFIX.length() + LONG_PATH.length() : 0);
    return mark < 0 ? url.length() : mark;
  }

  /** A plain path is taken as typed, since real folders have percent signs in their names. */
  static Path location(String url) {
    String location = hasPrefix(url) ? url.substring(PREFIX.length(), endOfLocation(url)) : "";
    if (location.isBlank()) {
      throw Fault.CANNOT_CONNECT.error(
          "The URL must name a folder or a file, as in %s/data", PREFIX);
    }
    try {
      return Path.of(
          startsWith(location, FILE_SCHEME) ? fromFileUrl(location) : fromPlain(location));
    } catch (InvalidPathException e) {
      throw Fault.CANNOT_CONNECT.error("'%s' is not a path: %s", location, e.getReason());
    }
  }

  private static String fromPlain(String location) {
    int schemeEnd = location.indexOf("://");
    if (schemeEnd > 1 && location.indexOf('/') > schemeEnd) {
      throw Fault.CANNOT_CONNECT.error(
          "Only local folders and files can be read, not %s locations",
          location.substring(0, schemeEnd + 3));
    }
    boolean isInHome =
        location.equals("~") || location.startsWith("~/") || location.startsWith("~\\");
    return isInHome ? System.getProperty("user.home") + location.substring(1) : location;
  }

  /** Not {@link java.net.URI}, which refuses the spaces and backslashes that people type. */
  private static String fromFileUrl(String location) {
    String path = PercentEscapes.decode(location.substring(FILE_SCHEME.length()));
    if (startsWith(path, "//localhost/")) {
      path = path.substring("//localhost".length());
    } else if (path.startsWith("///")) {
      path = path.substring(2);
    }
    if (path.isEmpty() || (path.startsWith("//") && File.separatorChar == '/')) {
      throw Fault.CANNOT_CONNECT.error("'%s' names no local path; write file:///folder", location);
    }
    return File.separatorChar == '\\' ? path.replaceFirst("^/+(?=[A-Za-z]:)", "") : path;
  }

  /**
   * The URL's properties laid over the given ones, by name in any case. The user and password that
   * tools send to every driver are left out.
   */
  public static Map<String, String> properties(String url, @Nullable Properties given) {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (given != null) {
      for (String name : given.stringPropertyNames()) {
        all.put(name, given.getProperty(name));
      }
      for (Map.Entry<Object, Object> entry : given.entrySet()) {
        all.put(entry.getKey().toString(), entry.getValue().toString());
      }
    }
    for (String pair :
        url.substring(Math.min(url.length(), endOfLocation(url) + 1)).split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        all.put(PercentEscapes.decode(parts[0]).strip(), PercentEscapes.decode(parts[1]));
      } else if (!pair.isBlank()) {
        // An empty value means the default, and ?readOnly must not quietly mean false.
        all.put(PercentEscapes.decode(pair).strip(), "true");
      }
    }
    all.remove("user");
    all.remove("password");
    return all;
  }
}
