package dev.nimbus.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A process that a test started, with its output in files. Closing it ends it and its children. */
public record Program(Process process, Path out, Path err) implements AutoCloseable {
  public static final Path LAUNCHER = Path.of("bin/nimbus").toAbsolutePath();

  private static final Duration PATIENCE = Duration.ofMinutes(4);

  /**
   * The launcher's first run archives its classes. Tests that began together would each do that.
   */
  public static synchronized void prepareLauncher(Path directory) throws Exception {
    start(directory, Map.of(), LAUNCHER, "--version").finish().succeeded();
  }

  /** The line is split at spaces; each further argument stays whole. */
  public static Program start(
      Path directory, Map<String, String> environment, Path program, String line, Object... more)
      throws IOException {
    List<String> words = new ArrayList<>(List.of(program.toString()));
    words.addAll(List.of(line.split(" ")));
    Stream.of(more).map(String::valueOf).forEach(words::add);
    Path out = Files.createTempFile(directory, "out", ".log");
    Path err = Files.createTempFile(directory, "err", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(words)
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putAll(environment);
    return new Program(builder.start(), out, err);
  }

  public Run finish() throws IOException, InterruptedException {
    try {
      assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
          .as("ended in time")
          .isTrue();
      return new Run(
          process.exitValue(),
          Files.readString(out),
          Files.readString(err).replaceAll("nimbus: preparing.*\n", ""));
    } finally {
      close();
    }
  }

  /** Waits, while the process runs, for something to come true. */
  public void await(Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      assertThat(process.isAlive() && Instant.now().isBefore(deadline))
          .as(Files.readString(err))
          .isTrue();
      Thread.sleep(20);
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
  }
}
