package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.testing.Certificates;
import dev.nimbus.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** False certificates whose checksums hold. Semicolons stand for their line ends. */
class ForgedCertificateTest {
  private static final String ROWS = "kind rows;measure grundy;fixed h0;theorem repeated state;";
  private static final String CHOMP =
      "game chomp:3;kind rows;measure difference;fixed h2;theorem repeated state;";
  private static final String PERIOD = ";kind period;measure grundy;claim ";
  private static final String DIGEST = " 0000000000000000";

  @TempDir Path directory;

  private Run verify(List<String> lines) throws IOException {
    return Shell.run(
        "verify", Files.write(directory.resolve("forged.txt"), Certificates.sealed(lines)));
  }

  private static void assertEnds(Run run, int status, String cause) {
    assertThat(run.out() + run.err()).contains(cause);
    assertThat(run.status()).isEqualTo(status);
  }

  @ParameterizedTest
  @Timeout(60)
  @CsvSource(
      delimiter = '|',
      value = {
        CHOMP + "window none;row 1 last=400000000" + DIGEST + "|2|1,030 columns",
        CHOMP + "window none;row 1 last=1000" + DIGEST + "|1|does not end there",
        CHOMP + "window 0 1 200000001;row 0 period=200000000,from=0" + DIGEST + "|2|columns",
        "game wythoff;"
            + ROWS
            + "window 0 2 3;row 0 period=1000000000,from=0,saltus=1"
            + DIGEST
            + "|1|whole number of periods",
        "game wythoff;"
            + ROWS
            + "window 0 2 20000000;row 0 period=1,from=0,saltus=1"
            + DIGEST
            + "|1|another digest",
        "game wythoff;"
            + ROWS
            + "window 0 2 900000002;row 0 period=900000000,from=0"
            + DIGEST
            + "|2|columns",
        "game wythoff;"
            + ROWS
            + "window 4000 9000000 9000001;row 4000 period=1,from=9000000"
            + DIGEST
            + "|2|options",
        "game take:1000000000000"
            + PERIOD
            + "period=1,from=0;theorem finite subtraction;window 0 999999999999;0|1|rules give 1",
        "game subtract:1,1000000000000"
            + PERIOD
            + "period=2,from=0;theorem finite subtraction;window 0 999999999999;0 1|2|heaps beyond",
        "game subtract:1,1000000000"
            + PERIOD
            + "period=2,from=0;theorem finite subtraction;window 0 999999999;0 1|1|heap 1000000000",
        "game allbut:500000"
            + PERIOD
            + "period=1,from=0,saltus=1;theorem all-but subtraction;window 0 1000000;0|1|heap 500000",
        "game allbut:5000000"
            + PERIOD
            + "period=1,from=0,saltus=1;theorem all-but subtraction;window 0 10000000;0|2|options",
        "game 0.3;kind quotient;order 16384;generator a;relation a^16384=1;p a;heap 1;heap a|1|no winning move",
        "game 0.3;kind quotient;order 999;generator a;generator b;generator c;generator d;relation a^999=1;relation b=a^998;relation c=b^998;relation d=c^998;heap 1|2|rewritings",
        "game 0.3;kind quotient;order 2;generator a;relation a^99999=a;heap 1|1|power above",
        "game 0.3;kind quotient;order 2;claim period=2,from=0;claim period=1,from=0;generator a;relation a^2=1;p a;heap 1;heap a;heap 1;heap a|1|more than one claim",
        "game nim:1;kind nimber;measure grundy;position 1000000000000000;value 0;1000000000000000 =0|2|options of",
        "game nim:1;kind nimber;measure grundy;position 1000000;value 0;1000000 =0|1|does not follow"
      })
  void aCostlyOneEndsAtOnce(String lines, int status, String cause) throws IOException {
    assertEnds(verify(List.of(lines.split(";"))), status, cause);
  }

  /** Each bite spoils one zone, so every choice of a square from each is tried. */
  @Test
  @Timeout(60)
  void soDoesAnEscapeWithManyBites() throws IOException {
    List<String> lines =
        new ArrayList<>(List.of("game angel:41x41,bites=15", "kind escape", "start 20,20 devil"));
    for (int zone = 0; zone < 16; zone++) {
      lines.add("20,20: %d,0 %<d,1 %<d,2 %<d,3 %<d,4".formatted(zone));
    }

    assertEnds(verify(lines), 1, "line 5: the angel at 20,20 has no move");
    lines.set(0, "game angel:41x41,power=21,bites=15");
    assertEnds(verify(lines), 2, "tries of bites");
  }

  @ParameterizedTest
  @CsvSource({
    "period, 0.3F, 0.3f",
    "rows, wythoff, Wythoff",
    "nimber, cram:2x3, arc-kayles:2x3",
    "nimber, cram:2x3, cram%3A2x3",
    "quotient, 0.3, 0.30",
    "escape, angel:5x5, angel:05x5",
    "escape, angel:5x5, 'angel:5x5,power=1'"
  })
  void aSpecThatIsNotCanonicalIsNotValid(String kind, String game, String other)
      throws IOException {
    List<String> lines =
        Files.readAllLines(Path.of("src/test/resources/format-2/certificates", kind + ".txt"));

    assertEnds(verify(changed(lines, "game " + game, "game " + other)), 1, "as Nimbus");
  }

  private static List<String> changed(List<String> whole, String from, String to) {
    return whole.subList(1, whole.size() - 1).stream().map(line -> line.replace(from, to)).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "{}",
        "{\"sha256\":\"0\",\"source\":\"{}\",\"outline\":{\"kind\":\"BOARD\"}}"
      })
  void rulesThatLackAKeyAreDamage(String rules) throws IOException {
    String lines = "game node-kayles:graph:/e;kind nimber;measure grundy;position 1;value 1;rules ";

    assertEnds(verify(List.of((lines + rules).split(";"))), 1, "JSON is damaged");
  }

  @Test
  void aStoredGraphIsHeldToItsGameAndItsHash() throws IOException {
    Path edges = Files.writeString(directory.resolve("e.csv"), "from,to\na,b\nb,c\n");
    Path file = directory.resolve("proof.txt");
    Shell.run("eval --certificate", file, "node-kayles:graph:" + edges + "(start)").succeeded();
    List<String> lines = Files.readAllLines(file);

    assertThat(Shell.run("verify", file).succeeded().out())
        .contains("has the Grundy value 2, by the rules with the SHA-256");
    assertEnds(verify(changed(lines, "node-kayles:", "Arc-Kayles:")), 1, "as Nimbus");
    assertEnds(verify(changed(lines, "node-kayles:", "arc-kayles:")), 1, "does not follow");
    assertEnds(verify(changed(lines, "sha256\":\"", "sha256\":\"0")), 1, "not those");
  }
}
