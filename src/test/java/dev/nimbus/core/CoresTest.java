package dev.nimbus.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;

class CoresTest {
  @Test
  void aTaskKeepsToTheCoresThatItWasGranted() {
    List<Thread> threads =
        Cores.grant(
            () -> 1,
            () ->
                Cores.compute(
                    IntStream.range(0, 100_000),
                    all -> all.mapToObj(each -> Thread.currentThread()).distinct().toList()));
    assertThat(threads).containsExactly(Thread.currentThread());
    assertThat(Cores.grant(() -> 4, Memory.SAMPLE_BATCH::bytesATask))
        .isEqualTo(Memory.heapBytes() / 32);
    assertThat(Cores.count()).isEqualTo(Cores.ofMachine());
  }

  @Test
  void nothingElseHelpsItselfToCoresOrMemory() throws IOException {
    Pattern taking = Pattern.compile("maxMemory|availableProcessors|\\.parallel(Stream)?\\(\\)");
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      assertThat(
              files
                  .filter(Files::isRegularFile)
                  .filter(file -> taking.matcher(Uncheck.get(() -> Files.readString(file))).find())
                  .map(file -> file.getFileName().toString()))
          .containsExactlyInAnyOrder("Cores.java", "Memory.java");
    }
  }
}
