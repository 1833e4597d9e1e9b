package dev.nimbus.family.user.rules;

import dev.nimbus.core.Failure;
import dev.nimbus.game.Game;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles one source file in memory. It sees the JDK and Nimbus's classes, and nothing else. */
final class Javac {
  private Javac() {}

  /** The classes, by name. */
  static Map<String, byte[]> compile(String file, String source) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw Failure.refused(
          "compiling %s needs a JDK, but the Java in %s has no compiler; set JAVA_HOME"
              .formatted(file, System.getProperty("java.home")));
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    StandardJavaFileManager standard = compiler.getStandardFileManager(null, Locale.ROOT, null);
    try (Memory memory = new Memory(standard)) {
      standard.setLocationFromPaths(StandardLocation.CLASS_PATH, List.of(JarGame.home(Game.class)));
      standard.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      // Executors may run an older Java than the driver.
      List<String> options = List.of("--release", "17", "-proc:none");
      List<JavaFileObject> sources = List.of(source(source));
      Writer quiet = Writer.nullWriter();
      if (!compiler.getTask(quiet, memory, diagnostics, options, null, sources).call()) {
        throw errors(file, diagnostics);
      }
      Map<String, byte[]> classes = new TreeMap<>();
      memory.classes.forEach((name, bytes) -> classes.put(name, bytes.toByteArray()));
      return classes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Failure errors(String file, DiagnosticCollector<JavaFileObject> diagnostics) {
    return Failure.refused(
        diagnostics.getDiagnostics().stream()
            .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
            .limit(3)
            .map(each -> "line " + each.getLineNumber() + ": " + each.getMessage(Locale.ROOT))
            .map(text -> text.replaceAll("\\s*\\R\\s*", ", ").replaceAll(" +", " "))
            .collect(Collectors.joining("; ", file + " does not compile: ", "")));
  }

  private static JavaFileObject source(String text) {
    return new SimpleJavaFileObject(URI.create("string:///Rules.java"), Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }

      /** People copy and rename files, so the name need not be the class's. */
      @Override
      public boolean isNameCompatible(String simpleName, Kind kind) {
        return !simpleName.contains("-");
      }
    };
  }

  private static final class Memory extends ForwardingJavaFileManager<StandardJavaFileManager> {
    final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

    Memory(StandardJavaFileManager standard) {
      super(standard);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("bytes:///class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
        }
      };
    }
  }
}
