package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.engine.spark.SparkSettings;
import dev.nimbus.testing.Program;
import dev.nimbus.testing.Run;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the {@code console} examples of each page, in a folder of its own, and compares what they
 * print. A line of {@code ...} stands for any lines.
 */
@Isolated("it changes the working directory of the process")
class ManualTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```console\n(.*?)^```");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

  @TempDir Path directory;

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      return Stream.concat(
              Stream.of(Path.of("README.md")),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  @AfterEach
  void leaveTheFolder() {
    System.clearProperty(SparkSettings.DIRECTORY);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void examplesPrintWhatTheyShow(Path page) throws Exception {
    Files.createSymbolicLink(directory.resolve("jobs"), Path.of("jobs").toAbsolutePath());
    System.setProperty(SparkSettings.DIRECTORY, directory.toString());
    String text = Files.readString(page);
    for (String main : text.lines().filter(line -> line.startsWith("bin/nimbus ")).toList()) {
      run(main);
    }
    for (String example : EXAMPLE.matcher(text).results().map(block -> block.group(1)).toList()) {
      for (String step : List.of(example.split("(?m)^(?=\\$ )"))) {
        String command = step.lines().findFirst().orElseThrow().substring(2);
        String shown =
            step.lines()
                .skip(1)
                .map(line -> line.strip().equals("...") ? "(.*\n)*" : Pattern.quote(line) + " *\n")
                .collect(Collectors.joining());
        assertThat(run(command)).as(command).matches(shown);
      }
    }
  }

  private String run(String command) throws Exception {
    Run run;
    if (command.matches("(bin/)?nimbus .*")) {
      // A job file has a shell's quotes and comments.
      run =
          Shell.run(
              "", "@" + Files.writeString(directory.resolve("line"), command.split(" ", 2)[1]));
    } else {
      run = Program.start(directory, Map.of(), Path.of("bash"), "-c", command).finish();
    }
    assertThat(run.status())
        .as(command + ": " + run.err())
        .isEqualTo(run.out().contains("refuted") ? 1 : 0);
    return run.out();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(Path page) throws IOException {
    for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(
                Files.readAllLines(target).stream()
                    .filter(line -> line.startsWith("#"))
                    .map(
                        line ->
                            line.toLowerCase(Locale.ROOT)
                                .replaceAll("^#+ |[^\\w -]", "")
                                .replace(' ', '-')))
            .as(link.group())
            .contains(link.group(2));
      }
    }
  }

  @Test
  void theManualNamesEveryCommandAndOption() throws IOException {
    StringBuilder manual = new StringBuilder();
    for (Path page : pages()) {
      manual.append(Files.readString(page));
    }
    Main.check(List.of())
        .commandSpec()
        .subcommands()
        .forEach(
            (name, command) -> {
              assertThat(manual).contains("| `" + name);
              command
                  .getCommandSpec()
                  .options()
                  .forEach(option -> assertThat(manual).contains(option.longestName()));
            });
  }

  @Test
  void theFirstPictureIsTheOneThatItsCommandDraws() throws Exception {
    Path table = directory.resolve("table");
    Shell.solve("wythoff --max 4095", table);
    Shell.run("plot --out", directory.resolve("drawn.png"), table).succeeded();
    assertThat(pixels(directory.resolve("drawn.png")))
        .isEqualTo(pixels(Path.of("docs/wythoff.png")));
  }

  private static int pixels(Path picture) throws IOException {
    BufferedImage image = ImageIO.read(picture.toFile());
    return Arrays.hashCode(
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()));
  }
}
