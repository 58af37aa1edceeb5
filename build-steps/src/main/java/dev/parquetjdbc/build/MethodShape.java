package dev.parquetjdbc.build;

import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What a method's bytecode tells of how often it runs. */
record MethodShape(MethodNode method) {
  /** HotSpot's {@code MaxInlineSize}: accessors and the like, which cost nothing to inline. */
  private static final int LARGEST_TRIVIAL = 35;

  private static final String PER_ROW = "PerRow;";

  /**
   * Code that runs for each row does arithmetic on what it is given. A method that loops, or that
   * makes or returns objects, runs once a batch or less, unless it is marked {@code @PerRow}.
   */
  boolean isWorthItsOwnCompilation() {
    return !method.name.equals("<clinit>")
        && !isMarkedPerRow()
        && (loops() || (size() > LARGEST_TRIVIAL && (allocates() || returnsObject())));
  }

  /** In bytes, at least. */
  int size() {
    CodeSizeEvaluator evaluator = new CodeSizeEvaluator(null);
    method.accept(evaluator);
    return evaluator.getMinSize();
  }

  private boolean isMarkedPerRow() {
    return method.invisibleAnnotations != null
        && method.invisibleAnnotations.stream().anyMatch(mark -> mark.desc.endsWith(PER_ROW));
  }

  private boolean loops() {
    return instructions()
        .anyMatch(
            instruction ->
                instruction instanceof JumpInsnNode jump
                    && method.instructions.indexOf(jump.label) < method.instructions.indexOf(jump));
  }

  private boolean returnsObject() {
    return Type.getReturnType(method.desc).getSort() >= Type.ARRAY;
  }

  private boolean allocates() {
    return instructions().anyMatch(each -> isAllocation(each) && !leadsToThrow(each));
  }

  private static boolean isAllocation(AbstractInsnNode instruction) {
    return switch (instruction.getOpcode()) {
      case Opcodes.NEW, Opcodes.NEWARRAY, Opcodes.ANEWARRAY, Opcodes.INVOKEDYNAMIC -> true;
      default -> false;
    };
  }

  private static boolean leadsToThrow(AbstractInsnNode start) {
    AbstractInsnNode next = start;
    while (next.getNext() != null && !endsBlock(next)) {
      next = next.getNext();
    }
    return next.getOpcode() == Opcodes.ATHROW;
  }

  private static boolean endsBlock(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return instruction instanceof JumpInsnNode
        || opcode == Opcodes.ATHROW
        || (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN);
  }

  private Stream<AbstractInsnNode> instructions() {
    return Stream.of(method.instructions.toArray());
  }
}
