package dev.nimbus.family.user.rules;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Loads a copy of a user's classes that shares its static fields with no other, and in which {@code
 * System.exit} throws. It is public only for those classes to call.
 */
public final class RulesLoader extends ClassLoader {
  static final String NAME = "rules";

  private final Function<String, Optional<byte[]>> classes;

  /** {@code classes} gives the bytes of those that are the user's, by name. */
  RulesLoader(ClassLoader parent, Function<String, Optional<byte[]>> classes) {
    super(NAME, parent);
    this.classes = classes;
  }

  /** Stands in for {@code System.exit}. It throws an error, which rules are unlikely to catch. */
  @SuppressWarnings("DoNotCallSuggester")
  public static void exit(int status) {
    throw new IllegalAccessError("rules may not end the program, but call exit(" + status + ")");
  }

  /** Stands in for {@code Runtime.exit} and {@code Runtime.halt}. */
  public static void exit(Runtime unused, int status) {
    exit(status);
  }

  /** Its own classes come first, or a namesake on the class path would stand in for them. */
  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    byte[] bytes = classes.apply(name).map(RulesLoader::withoutExits).orElse(null);
    return bytes == null
        ? super.loadClass(name, resolve)
        : defineClass(name, bytes, 0, bytes.length);
  }

  private static byte[] withoutExits(byte[] original) {
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(original)
        .accept(
            new ClassVisitor(Opcodes.ASM9, writer) {
              @Override
              public MethodVisitor visitMethod(
                  int access,
                  String name,
                  String type,
                  @Nullable String signature,
                  String @Nullable [] exceptions) {
                return new ExitReplacer(
                    super.visitMethod(access, name, type, signature, exceptions));
              }
            },
            0);
    return writer.toByteArray();
  }

  private static final class ExitReplacer extends MethodVisitor {
    ExitReplacer(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String type, boolean isInterface) {
      if (owner.matches("java/lang/(System|Runtime)") && name.matches("exit|halt")) {
        String standIn = opcode == Opcodes.INVOKESTATIC ? "(I)V" : "(Ljava/lang/Runtime;I)V";
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC, Type.getInternalName(RulesLoader.class), "exit", standIn, false);
      } else {
        super.visitMethodInsn(opcode, owner, name, type, isInterface);
      }
    }
  }
}
