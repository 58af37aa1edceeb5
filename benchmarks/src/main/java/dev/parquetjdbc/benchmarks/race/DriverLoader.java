package dev.parquetjdbc.benchmarks.race;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Loads our jars as a SQL client does, apart from the application. Only Arrow is shared. */
final class DriverLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private DriverLoader(URL[] jars) {
    super(jars, getPlatformClassLoader());
  }

  static ClassLoader of(String classPath) throws IOException {
    List<URL> jars = new ArrayList<>();
    for (String jar : classPath.split(File.pathSeparator, -1)) {
      if (!Files.exists(Path.of(jar))) {
        throw new NoSuchFileException(jar);
      }
      jars.add(Path.of(jar).toUri().toURL());
    }
    return new DriverLoader(jars.toArray(URL[]::new));
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    return name.startsWith("org.apache.arrow.") ? Class.forName(name) : super.findClass(name);
  }
}
