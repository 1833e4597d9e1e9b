package dev.nimbus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimbus.core.Progress;
import dev.nimbus.family.partizan.rules.AngelRules;
import dev.nimbus.family.partizan.trap.AngelPosition;
import dev.nimbus.family.partizan.trap.Budget;
import dev.nimbus.family.partizan.trap.TrapSearch;
import dev.nimbus.testing.Certificates;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Run;
import dev.nimbus.testing.Sparks;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrapCommandTest {
  private static final Path FIXTURE = Path.of("src/test/resources/format-1/certificate.txt");

  @TempDir Path directory;

  private Run verify(String text) throws IOException {
    return Shell.run("verify --json", Files.writeString(directory.resolve("changed.txt"), text));
  }

  private void assertRejected(String text, String problem) throws IOException {
    Run run = verify(text);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.json().path("valid").asBoolean()).isFalse();
    assertThat(run.json().path("problem").asText()).contains("changed.txt", problem);
  }

  @Test
  void theKingIsTrappedOnBerlekampsSquareBoard() throws IOException {
    // The command would spend all its time on the king's moving first.
    AngelRules game = TrapSearch.region(Problems.CATALOGUE.game("angel:33x33"));
    TrapSearch search =
        TrapSearch.decide(
            game,
            List.of(AngelPosition.opening(game, AngelRules.DEVIL)),
            new Budget(1 << 22, Duration.ofHours(1)),
            Progress.SILENT);
    assertThat(search.verdict(0)).isEqualTo(new TrapSearch.Verdict("devil", "walls"));
    Path file =
        Files.write(
            directory.resolve("king.txt"), search.strategy().orElseThrow().lines().toList());
    assertThat(Shell.run("verify", file).succeeded().out())
        .contains("33 rows and 33 columns", "a king", "if the devil moves first");
    String text = Files.readString(file);
    assertRejected(text.replace("33x33", "31x31"), "outside a board of 31x31");
    assertRejected(text.replace("33x33", "35x35"), "not the centre");
    assertRejected(text.replace("16,16 devil", "16,16 angel"), "no claim holds at the start");
    assertRejected(text.replaceAll("(?m)^16,16:.*\\n", ""), "no claim holds at the start");
    assertRejected(
        text.replaceAll("(?m)^1,16:.*\\n", ""), "moves to 1,16, and no claim answers that");
    assertRejected(text.substring(0, text.lastIndexOf("end")), "cut short");
  }

  @Test
  void theKingEscapesWithACertificate() throws IOException {
    Path file = directory.resolve("king.txt");
    assertThat(
            Shell.run("trap angel:9x9 --json --certificate", file)
                .succeeded()
                .json()
                .path("certified_winner")
                .asText())
        .isEqualTo("angel");
    assertThat(Shell.run("verify", file).succeeded().out())
        .contains("cannot trap a king", "whoever moves first");
    List<String> lines = Files.readAllLines(file);
    String body = String.join("\n", lines.subList(1, lines.size() - 1));
    assertRejected(
        sealed(body.replace("9x9", "9x9,bites=2")), "has no move that earlier claims win");
    assertRejected(
        sealed("game angel:3x3\nkind escape\nstart 1,1 devil\n0,0:\n1,1: 0,0"),
        "no claims win at the start");
    assertRejected(
        sealed(body.replace("9x9", "9x9,piece=duke")), "has no move that earlier claims win");
    assertRejected(
        sealed(body.replaceAll("(?m)^0,[0-9]:$", "0,0:")), "has no move that earlier claims win");
    // These two would vouch for each other.
    assertRejected(
        sealed("game angel:9x9\nkind escape\nstart 4,4 angel\n4,4: 4,5\n4,5: 4,4"), "line 5");
  }

  private static String sealed(String body) {
    return String.join("\n", Certificates.sealed(body.lines().toList()));
  }

  @Test
  void theAngelsCertificateCanBeAskedForWhereTheFirstMoverWins() {
    Path file = directory.resolve("duke.txt");
    Shell.run("trap angel:8x8,piece=duke --winner angel --certificate", file).succeeded();
    assertThat(Shell.run("verify", file).succeeded().out())
        .contains("cannot trap a duke", "if the angel moves first");
  }

  @Test
  void aCertificateOfFormatOneHoldsHoweverItWasSaved() throws IOException {
    String text = Files.readString(FIXTURE);
    assertThat(Shell.run("verify --json", FIXTURE).succeeded().json().path("devil_first").asText())
        .isEqualTo("devil");
    verify("\ufeff# mine\r\n\r\n" + text.replace("\n", " \r\n").replace(": ", ":\t")).succeeded();
    Shell.run(
            "verify",
            Files.writeString(directory.resolve("wide.txt"), text, StandardCharsets.UTF_16))
        .succeeded();
  }

  @Test
  void noClaimStandsOnNothing() throws IOException {
    String text = Files.readString(FIXTURE);
    assertRejected(text.replace("bites=4", "bites=3"), "no claim");
    assertRejected(text.replace("bites=4", "power=2,bites=4"), "the angel at");
    assertRejected(text.replace("end", "0,0: 0,1 1,0 1,1\nend"), "can leave the board");
    assertRejected(text.replace("end", "1,1: 1,1\nend"), "stands on an eaten square");
    assertRejected(text + "2,2:\n", "follows the end");
    for (int length = 0; length < text.length() - 1; length += 7) {
      assertThat(verify(text.substring(0, length)).status()).isEqualTo(1);
    }
    verify(text.replace("certificate 1", "certificate 3")).failed(2, "format version 3");
    verify("a list of things that I need from the shop").failed(2, "neither");
  }

  @Test
  void aCertificateReplacesNoOtherFile() throws IOException {
    Path file = Files.writeString(directory.resolve("notes.txt"), "my nimbus-certificate 1");
    Shell.run("trap angel:5x5 --overwrite --certificate", directory).failed(2, "is a folder");
    Shell.run("trap angel:9x9,piece=duke --certificate", file).failed(2, "--overwrite");
    assertThat(
            Shell.run("trap angel:5x5 --winner devil --overwrite --certificate", file)
                .succeeded()
                .out())
        .contains("none is written");
    assertThat(file).hasContent("my nimbus-certificate 1");
  }

  @Test
  void positionsOfLargeRegionsAreDecided() throws IOException {
    String wall = "xxxxxxxxx/" + "x.......x/".repeat(5) + "x......Ax/x.......x/xxxxxxx.x";
    String open = "........./".repeat(7) + ".......A./.........";
    assertThat(
            Shell.run(
                    "trap angel:9x9,piece=duke --position "
                        + wall
                        + ":angel --position "
                        + open
                        + ":devil")
                .succeeded()
                .out()
                .lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith(wall + ":angel  devil wins"),
            line -> assertThat(line).endsWith("angel wins (zones)"));
    String over =
        "............./".repeat(5)
            + ".....xxx...../.....xAx...../.....xxx....."
            + "/.............".repeat(5);
    assertThat(Shell.run("trap angel:13x13 --nodes 99999 --position " + over + ":angel").out())
        .contains("devil wins");
    Shell.run("trap angel:3x3 --position .../.A./...").failed(2, "side to move");
    Shell.run("trap angel:3x3 --position .A./...:devil").failed(2, "3 rows of 3");
  }

  @Test
  void aSweepPrintsTheGridAndWritesParquet() throws IOException {
    String sweep = "trap angel:6..8x8..9,piece=duke --out";
    assertThat(Shell.run(sweep, directory).succeeded().out().lines())
        .containsSequence("       8   9", "   6  AA  AD", "   7  AD  DD");
    assertThat(
            Sparks.session()
                .read()
                .parquet(directory + "/regions")
                .where("rows = 7 and angel_first = 'devil'")
                .first()
                .<String>getAs("game"))
        .isEqualTo("angel:7x9,piece=duke");
    Run again = Shell.run(sweep, directory, "--json").succeeded();
    assertThat(again.err()).contains("finished already");
    assertThat(again.json().path("regions")).hasSize(6);
    Shell.run("trap angel:6..8x8..9 --out", directory).failed(2, "--overwrite");
  }

  @Test
  void probeGivesTheWinnerAndTheBestMoves() throws IOException {
    JsonNode solved = Shell.solve("angel:3x3 --winner Devil", directory);
    assertThat(solved.path("wins").toString())
        .isEqualTo("{\"devil\":{\"angel_to_move\":1,\"devil_to_move\":9}}");
    assertThat(Shell.run("probe", directory, "xxx/xAx/xx.:devil").out().lines())
        .containsExactly(
            "xxx/xAx/xx.:devil  won by devil in 1 ply  best: xxx/xAx/xxx:angel",
            "  xxx   xxx",
            "  xAx   xAx",
            "  xx.   xxo");
    JsonNode absent = Shell.run("probe --json", directory, "A../.../...:angel").json();
    assertThat(List.of(absent.path("winner"), absent.path("plies"), absent.path("best_moves")))
        .hasToString("[\"angel\", null, [\"escape\"]]");
    assertThat(
            Shell.feed(
                    "square,taken,to_move\n#../.A./...:devil\n4,1,devil\n".getBytes(UTF_8),
                    "probe --json",
                    directory,
                    "-")
                .out()
                .lines())
        .hasSize(2)
        .allMatch(line -> line.contains("x../.A./...:devil"));
    Shell.run("verify", directory).succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "plan angel:3x3 --misere|impartial",
        "plan angel:3x3 --p-only|--winner angel or devil",
        "plan cats-and-mouse:4 --winner devil|cats or mouse",
        "plan nim:2 --max 3 --winner angel|partizan",
        "plan cats-and-mouse:5|even",
        "plan cats-and-mouse:40|64 bits",
        "plan angel:35x35|64 bits",
        "plan angel:3x3,bites=0|from 1 to 64",
        "plan angel:3x3,bites=2,bites=3|write angel:RxC",
        "plan angel:5x5,power=2,piece=duke|no power",
        "trap wythoff|for the Angel game",
        "trap angel:201x5|up to 200",
        "trap angel:9..5x5|from small to large",
        "trap angel:5..6x5 --position start|only one of",
        "trap angel:5x5 --winner angel|whose --certificate",
        "trap angel:5x5 --seconds 0|at least 1"
      })
  void badInputIsNamed(String line, String cause) {
    Shell.run(line).failed(2, cause);
  }
}
