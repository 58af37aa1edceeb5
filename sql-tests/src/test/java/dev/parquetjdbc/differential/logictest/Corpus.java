package dev.parquetjdbc.differential.logictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** The files of the corpus, read from its jar on the class path. */
final class Corpus {
  private final JarFile jar;

  Corpus() throws IOException {
    URL first = Corpus.class.getResource("/test/select1.test");
    assertThat(first).as("the corpus, which -Pslow puts on the class path").isNotNull();
    jar = ((JarURLConnection) first.openConnection()).getJarFile();
  }

  /** The files of each family, such as {@code index/between}, in a seeded random order. */
  Map<String, List<String>> families(long seed) {
    List<String> files =
        new ArrayList<>(
            jar.stream().map(JarEntry::getName).filter(n -> n.endsWith(".test")).sorted().toList());
    Collections.shuffle(files, new Random(seed));
    return files.stream().collect(groupingBy(Corpus::family, TreeMap::new, toList()));
  }

  private static String family(String file) {
    return file.replaceAll("^test/|(/\\d+)?/[^/]*$|\\.test$", "");
  }

  List<Entry> read(String file) throws IOException {
    try (InputStream in = jar.getInputStream(jar.getEntry(file))) {
      return Entry.read(new String(in.readAllBytes(), UTF_8));
    }
  }
}
