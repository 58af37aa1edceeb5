package dev.parquetjdbc.build;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Gives each lambda in a shaded jar a class of its own. The JVM would generate that class when the
 * lambda first runs, which takes longer than loading it, and a first query runs hundreds.
 */
public final class Linker {
  /** Our classes, and the libraries that plan a query. ASM cannot read all of Calcite's runtime. */
  private static final Pattern ON_THE_WAY_TO_A_QUERY =
      Pattern.compile(
          "/dev/parquetjdbc/((?!shaded/)|shaded/(com/google/common|org/apache/calcite)/(?!runtime/)).*\\.class");

  private Linker() {}

  /** Rewrites a jar in place. Running it again changes nothing. */
  public static void main(String[] arguments) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      for (Path entry :
          entries
              .filter(each -> ON_THE_WAY_TO_A_QUERY.matcher(each.toString()).matches())
              .toList()) {
        for (Map.Entry<String, byte[]> linked : link(Files.readAllBytes(entry)).entrySet()) {
          Files.write(jar.getPath("/" + linked.getKey() + ".class"), linked.getValue());
        }
      }
    }
  }

  /** The rewritten class and its lambdas' classes by internal name; none if it has no lambdas. */
  static Map<String, byte[]> link(byte[] classFile) {
    ClassNode owner = new ClassNode();
    new ClassReader(classFile).accept(owner, 0);
    List<LambdaSite> sites = new ArrayList<>();
    for (MethodNode method : owner.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof InvokeDynamicInsnNode call && LambdaSite.isLambda(call)) {
          LambdaSite site = new LambdaSite(owner, call, sites.size());
          method.instructions.set(call, site.creation());
          sites.add(site);
        }
      }
    }
    Map<String, byte[]> classes = new LinkedHashMap<>();
    for (LambdaSite site : sites) {
      site.addBridge();
      classes.put(site.className(), site.classFile());
    }
    if (!sites.isEmpty()) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      owner.accept(writer);
      classes.put(owner.name, writer.toByteArray());
    }
    return classes;
  }
}
