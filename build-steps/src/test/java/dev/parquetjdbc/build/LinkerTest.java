package dev.parquetjdbc.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;

class LinkerTest {
  /** Every kind of target, and every conversion of arguments and results. */
  public static final class Sample implements Supplier<List<Object>> {
    private final String prefix = "#";

    @Override
    public List<Object> get() {
      List<Object> results = new ArrayList<>();
      long offset = results.size() + 40L;
      Consumer<Object> dropsResult = results::add;
      Function<String, Integer> boxes = String::length;
      Function<Integer, String> unboxes = this::label;
      ToLongFunction<Integer> unboxesAndWidens = Long::valueOf;
      IntToDoubleFunction widens = Math::sqrt;
      IntFunction<StringBuilder> constructs = StringBuilder::new;
      DoubleUnaryOperator captures = value -> value + (double) offset;
      Supplier<Character> character = "xyz".transform(text -> () -> text.charAt(1));
      ToLongFunction<List<Integer>> unboxesResult = Sample::first;
      dropsResult.accept(boxes.apply("four"));
      dropsResult.accept(unboxes.apply(7));
      dropsResult.accept(unboxesAndWidens.applyAsLong(8));
      dropsResult.accept(widens.applyAsDouble(9));
      dropsResult.accept(constructs.apply(5).capacity());
      dropsResult.accept(captures.applyAsDouble(2));
      dropsResult.accept(character.get());
      dropsResult.accept(unboxesResult.applyAsLong(List.of(6)));
      Object once = stateless();
      dropsResult.accept(once == stateless());
      return results;
    }

    private String label(int number) {
      return prefix.concat(Integer.toString(number));
    }

    private static <T> T first(List<T> values) {
      return values.get(0);
    }

    @SuppressWarnings("UnnecessaryLambda")
    private static Object stateless() {
      return (Runnable) () -> {};
    }
  }

  private static Map<String, byte[]> linkedSample() throws IOException {
    try (InputStream in = LinkerTest.class.getResourceAsStream("LinkerTest$Sample.class")) {
      return Linker.link(in.readAllBytes());
    }
  }

  @Test
  void linkedLambdasGiveTheSameAnswers() throws Exception {
    Map<String, byte[]> classes = linkedSample();
    ClassLoader loader =
        new ClassLoader(null) {
          @Override
          protected Class<?> findClass(String name) {
            byte[] bytes = classes.get(name.replace('.', '/'));
            return defineClass(name, bytes, 0, bytes.length);
          }
        };

    var linked =
        (Supplier<?>) loader.loadClass(Sample.class.getName()).getConstructor().newInstance();

    assertThat(linked.get())
        .isEqualTo(new Sample().get())
        .isEqualTo(List.of(4, "#7", 8L, 3.0, 5, 42.0, 'y', 6L, true));
  }

  @Test
  void nothingIsLeftForTheJvmToLink() throws IOException {
    assertThat(linkedSample().values())
        .hasSizeGreaterThan(10)
        .noneMatch(bytes -> new String(bytes, ISO_8859_1).contains("metafactory"));
  }
}
