package dev.nimbus.engine.linear;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import java.util.Collections;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.map.LRUMap;
import org.apache.commons.lang3.function.Failable;
import org.codehaus.janino.SimpleCompiler;

/**
 * The members of a class that is compiled while Nimbus runs, by Spark's Janino: no JDK is needed.
 */
public final class JavaSource {
  /** The tasks of a process share a class, and so what the JIT has made of it. */
  private static final Map<String, Class<?>> COMPILED =
      Collections.synchronizedMap(new LRUMap<>(64));

  private final StringBuilder text = new StringBuilder();

  /** Each % of the line stands for the next argument. */
  public JavaSource line(String line, Object... arguments) {
    int from = 0;
    for (Object argument : arguments) {
      int at = line.indexOf('%', from);
      text.append(line, from, at).append(argument);
      from = at + 1;
    }
    text.append(line, from, line.length()).append('\n');
    return this;
  }

  /** As in {@code long h0, long h1}. */
  public static String list(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).collect(Collectors.joining(", "));
  }

  /** Whether a point is in the polyhedron. {@code forms} writes a linear form. */
  public static String test(Polyhedron points, Function<Linear, String> forms) {
    return points.constraints().stream()
        .map(constraint -> forms.apply(constraint) + " >= 0")
        .reduce((a, b) -> a + " && " + b)
        .orElse("true");
  }

  /** Opens the guard and the loops of a nest, and returns the text that closes them. */
  public String open(LoopNest nest, IntFunction<String> names, Function<Linear, String> forms) {
    line("if (%) {", test(nest.guard(), forms));
    for (LoopNest.Loop loop : nest.loops()) {
      String name = names.apply(loop.variable());
      line("long %Last = %;", name, last(loop, forms));
      line("for (long % = %; % <= %Last; %++) {", name, first(loop, forms), name, name, name);
    }
    return "}".repeat(1 + nest.loops().size());
  }

  public static String first(LoopNest.Loop loop, Function<Linear, String> forms) {
    return "-" + tightest(loop.lower(), loop.variable(), forms);
  }

  public static String last(LoopNest.Loop loop, Function<Linear, String> forms) {
    return tightest(loop.upper(), loop.variable(), forms);
  }

  /** The least quotient of the rest of a bound by its coefficient. */
  private static String tightest(Linear[] bounds, int variable, Function<Linear, String> forms) {
    return Stream.of(bounds)
        .map(
            each ->
                floor(forms.apply(each.without(variable)), Math.abs(each.coefficient(variable))))
        .reduce((a, b) -> "Math.min(" + a + ", " + b + ")")
        .orElse("Long.MAX_VALUE");
  }

  /** A quotient by a positive number, rounded down. */
  public static String floor(String number, long divisor) {
    return Long.bitCount(divisor) == 1
        ? "(" + number + " >> " + Long.numberOfTrailingZeros(divisor) + ")"
        : "Math.floorDiv(" + number + ", " + divisor + "L)";
  }

  /** An instance of the class with these members. It may name the imported classes simply. */
  public <T> T compile(Class<T> parent, Class<?>... imported) {
    StringBuilder unit = new StringBuilder();
    Stream.of(imported).forEach(type -> unit.append("import " + type.getName() + ";\n"));
    unit.append("public final class Generated extends " + parent.getName() + " {\n" + text + "}");
    Class<?> type = COMPILED.computeIfAbsent(unit.toString(), JavaSource::load);
    return parent.cast(Failable.get(() -> type.getConstructor().newInstance()));
  }

  private static Class<?> load(String unit) {
    return Failable.get(
        () -> {
          SimpleCompiler compiler = new SimpleCompiler();
          compiler.setParentClassLoader(JavaSource.class.getClassLoader());
          compiler.cook(unit);
          return compiler.getClassLoader().loadClass("Generated");
        });
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
