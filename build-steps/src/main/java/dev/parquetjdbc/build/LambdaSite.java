package dev.parquetjdbc.build;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A lambda or method reference, and the class that the JVM would otherwise generate for it when it
 * first runs. That class calls a bridge in the owner, which can reach the owner's private methods.
 */
final class LambdaSite {
  private static final Type OBJECT = Type.getType(Object.class);

  private final ClassNode owner;
  private final Type type;
  private final Type[] captured;
  private final Method erased;
  private final Type specific;
  private final Handle target;
  private final Method factory;
  private final Method bridge;

  LambdaSite(ClassNode owner, InvokeDynamicInsnNode site, int number) {
    this.owner = owner;
    type = Type.getObjectType(owner.name + "$$Lambda" + number);
    captured = Type.getArgumentTypes(site.desc);
    erased = new Method(site.name, ((Type) site.bsmArgs[0]).getDescriptor());
    target = (Handle) site.bsmArgs[1];
    specific = (Type) site.bsmArgs[2];
    factory = new Method("$of", site.desc);
    List<Type> parameters = new ArrayList<>(List.of(captured));
    parameters.addAll(List.of(erased.getArgumentTypes()));
    bridge =
        new Method("$lambda" + number, erased.getReturnType(), parameters.toArray(Type[]::new));
  }

  static boolean isLambda(InvokeDynamicInsnNode site) {
    return site.bsm.getName().equals("metafactory");
  }

  String className() {
    return type.getInternalName();
  }

  /** What takes the place of the {@code invokedynamic}. */
  MethodInsnNode creation() {
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC, className(), factory.getName(), factory.getDescriptor());
  }

  void addBridge() {
    int access = ACC_STATIC | ACC_SYNTHETIC | (isInInterface() ? ACC_PUBLIC : 0);
    GeneratorAdapter code = new GeneratorAdapter(access, bridge, null, null, owner);
    Type holder = Type.getObjectType(target.getOwner());
    boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    if (constructs) {
      code.newInstance(holder);
      code.dup();
    } else if (target.getTag() != Opcodes.H_INVOKESTATIC) {
      wanted.add(0, holder);
    }
    for (int i = 0; i < wanted.size(); i++) {
      code.loadArg(i);
      if (i >= captured.length) {
        Type actual = specific.getArgumentTypes()[i - captured.length];
        convert(code, bridge.getArgumentTypes()[i], actual);
        convert(code, actual, wanted.get(i));
      }
    }
    code.visitMethodInsn(
        opcode(), target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    if (erased.getReturnType().getSort() != Type.VOID) {
      convert(
          code,
          constructs ? holder : Type.getReturnType(target.getDesc()),
          specific.getReturnType());
    }
    finish(code);
  }

  private boolean isInInterface() {
    return (owner.access & Opcodes.ACC_INTERFACE) != 0;
  }

  private int opcode() {
    return switch (target.getTag()) {
      case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
      case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
      case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
      default -> Opcodes.INVOKESPECIAL;
    };
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    boolean fromObject = from.getSort() >= Type.ARRAY;
    boolean toObject = to.getSort() >= Type.ARRAY;
    if (from.equals(to)) {
      return;
    }
    if (fromObject && toObject) {
      code.checkCast(to);
    } else if (fromObject) {
      code.unbox(to);
    } else if (toObject) {
      code.valueOf(from);
    } else {
      code.cast(from, to);
    }
  }

  byte[] classFile() {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    String[] interfaces = {factory.getReturnType().getInternalName()};
    writer.visit(
        owner.version,
        ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC,
        className(),
        null,
        OBJECT.getInternalName(),
        interfaces);
    Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
    addConstructor(writer, constructor);

    if (captured.length == 0) {
      addSingleton(writer, constructor);
    } else {
      GeneratorAdapter code = new GeneratorAdapter(ACC_STATIC, factory, null, null, writer);
      construct(code, constructor);
      finish(code);
    }
    addInterfaceMethod(writer);
    return writer.toByteArray();
  }

  /** As in the JVM, a lambda that captures nothing is always the same object. */
  private void addSingleton(ClassWriter writer, Method constructor) {
    writer.visitField(
        ACC_PRIVATE | ACC_STATIC | ACC_FINAL, "INSTANCE", type.getDescriptor(), null, null);
    GeneratorAdapter initializer =
        new GeneratorAdapter(ACC_STATIC, new Method("<clinit>", "()V"), null, null, writer);
    construct(initializer, constructor);
    initializer.putStatic(type, "INSTANCE", type);
    finish(initializer);
    GeneratorAdapter code = new GeneratorAdapter(ACC_STATIC, factory, null, null, writer);
    code.getStatic(type, "INSTANCE", type);
    finish(code);
  }

  private void construct(GeneratorAdapter code, Method constructor) {
    code.newInstance(type);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(type, constructor);
  }

  private void addConstructor(ClassWriter writer, Method constructor) {
    GeneratorAdapter code = new GeneratorAdapter(ACC_PRIVATE, constructor, null, null, writer);
    code.loadThis();
    code.invokeConstructor(OBJECT, new Method("<init>", "()V"));
    for (int i = 0; i < captured.length; i++) {
      writer.visitField(
          ACC_PRIVATE | ACC_FINAL, "captured" + i, captured[i].getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(i);
      code.putField(type, "captured" + i, captured[i]);
    }
    finish(code);
  }

  private void addInterfaceMethod(ClassWriter writer) {
    GeneratorAdapter code = new GeneratorAdapter(ACC_PUBLIC, erased, null, null, writer);
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(type, "captured" + i, captured[i]);
    }
    code.loadArgs();
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        owner.name,
        bridge.getName(),
        bridge.getDescriptor(),
        isInInterface());
    finish(code);
  }

  private static void finish(GeneratorAdapter code) {
    code.returnValue();
    code.endMethod();
  }
}
