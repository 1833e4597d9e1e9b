package dev.nimbus.family.user.rules;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Finds whether a user's classes could read a file, a clock, a setting or anything else beside
 * their own code. It knows the parts of the JDK that only compute, and doubts all the rest. It
 * guards against old results, and not against malice.
 */
final class OutsideUses extends ClassVisitor {
  /** Classes whose members depend on their arguments alone, with the classes nested in them. */
  private static final Pattern COMPUTING =
      Pattern.compile(
          "(dev\\.nimbus\\.game\\.\\w+|java\\.math\\.\\w+|java\\.io\\.Serializable"
              + "|java\\.lang\\.(Object|Record|Enum|String|StringBuilder|StringBuffer|CharSequence|Math|StrictMath"
              + "|Number|Byte|Short|Integer|Long|Float|Double|Boolean|Character|Iterable|Comparable|Cloneable"
              + "|Runnable|ThreadLocal|Throwable|\\w*Exception|\\w*Error)"
              + "|java\\.util\\.((function|stream|regex|concurrent\\.atomic)\\.\\w+|concurrent\\.Concurrent\\w+"
              + "|\\w*(List|Set|Map|Deque|Queue|Collection|Iterator|Statistics|Exception)|Optional\\w*|Arrays|Collections"
              + "|Objects|Comparator|Stack|Vector|StringJoiner|StringTokenizer|Random|SplittableRandom))(\\$\\w+)*");

  /** The members of those that do not. */
  private static final Pattern READING =
      Pattern.compile(
          "java\\.lang\\.(\\w*Math\\.random|Integer\\.getInteger|Long\\.getLong|Boolean\\.getBoolean)\\(.*"
              + "|java\\.util\\.(\\w*Random\\.<init>\\(\\)|Collections\\.shuffle\\(Ljava/util/List;\\)).*");

  /** The members of other classes that tell the rules nothing. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "java\\.lang\\.(System\\.(arraycopy|exit|out|err)|Class\\.(desiredAssertionStatus|getName|getSimpleName))"
              + "|java\\.io\\.PrintStream\\.(print|println|printf|format|flush)|java\\.util\\.Locale\\.ROOT");

  private final Function<String, Optional<byte[]>> classes;
  private final Set<String> seen = new HashSet<>();
  private final Deque<byte[]> unread = new ArrayDeque<>();
  private final List<String> uses = new ArrayList<>();

  private OutsideUses(Function<String, Optional<byte[]>> classes) {
    super(Opcodes.ASM9);
    this.classes = classes;
  }

  /**
   * The name of one such use, in these classes or in the user's others that they lead to.
   *
   * @param classes gives the bytes of those that are the user's, by name
   */
  static Optional<String> first(
      Collection<String> roots, Function<String, Optional<byte[]>> classes) {
    OutsideUses finder = new OutsideUses(classes);
    roots.forEach(finder::isOwn);
    while (!finder.unread.isEmpty() && finder.uses.isEmpty()) {
      new ClassReader(finder.unread.remove()).accept(finder, ClassReader.SKIP_DEBUG);
    }
    return finder.uses.stream().findFirst();
  }

  /** A class of the user's is read in its turn. */
  private boolean isOwn(String type) {
    if (seen.contains(type)) {
      return true;
    }
    Optional<byte[]> bytes = classes.apply(type);
    bytes.ifPresent(
        code -> {
          seen.add(type);
          unread.add(code);
        });
    return bytes.isPresent();
  }

  private void use(String owner, String member, String descriptor) {
    String type = owner.replace('/', '.');
    String name = member.isEmpty() ? type : type + "." + member;
    boolean computes =
        COMPUTING.matcher(type).matches() && !READING.matcher(name + descriptor).matches();
    if (!computes && !type.startsWith("[") && !HARMLESS.matcher(name).matches() && !isOwn(type)) {
      uses.add(name.replace(".<init>", ""));
    }
  }

  /** A call of an inherited method names only the class that inherits it. */
  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      String parent,
      String[] interfaces) {
    Stream.concat(Stream.of(parent), Stream.of(interfaces)).forEach(type -> use(type, "", ""));
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String type,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    if ((access & Opcodes.ACC_NATIVE) != 0) {
      uses.add("the native method " + name);
    }
    return new MethodVisitor(Opcodes.ASM9) {
      @Override
      public void visitFieldInsn(int opcode, String owner, String member, String descriptor) {
        use(owner, member, descriptor);
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String member, String descriptor, boolean isInterface) {
        use(owner, member, descriptor);
      }

      /** A lambda or a method reference names its code among the constants. */
      @Override
      public void visitInvokeDynamicInsn(
          String member, String descriptor, Handle bootstrap, Object... constants) {
        for (Object constant : constants) {
          if (constant instanceof Handle code) {
            use(code.getOwner(), code.getName(), code.getDesc());
          }
        }
      }
    };
  }
}
