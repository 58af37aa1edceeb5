package dev.parquetjdbc.lake;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Set;

/** A tool that loads the jar in a class loader of its own. It prints what it finds. */
public final class Host {
  private Host() {}

  /** Takes the jar, and a URL that has a table {@code t}. */
  public static void main(String[] arguments) throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    WeakReference<ClassLoader> loader = use(Path.of(arguments[0]), arguments[1]);
    for (int i = 0; i < 100 && (loader.get() != null || !newThreads(before).isEmpty()); i++) {
      System.gc();
      Thread.sleep(50);
    }
    System.out.println("threads: " + newThreads(before));
    System.out.println("collected: " + (loader.get() == null));
  }

  private static WeakReference<ClassLoader> use(Path jar, String url) throws Exception {
    URL[] path = {jar.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      Driver driver = ServiceLoader.load(Driver.class, loader).findFirst().orElseThrow();
      try (Connection connection = driver.connect(url, new Properties());
          ResultSet rows =
              connection.createStatement().executeQuery("SELECT sum(id) FROM t WHERE id > 0")) {
        rows.next();
        System.out.println(rows.getLong(1));
      }
      driver.getClass().getMethod("deregister").invoke(null);
      return new WeakReference<>(loader);
    }
  }

  private static List<String> newThreads(Set<Thread> before) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !before.contains(thread))
        .map(Thread::getName)
        .toList();
  }
}
