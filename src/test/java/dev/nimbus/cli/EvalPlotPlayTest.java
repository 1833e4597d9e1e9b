package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Run;
import dev.nimbus.testing.Tables;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command lines of eval, plot and play. */
class EvalPlotPlayTest {
  @TempDir Path directory;

  private static Run play(String typed, String line) {
    return Shell.feed(typed.getBytes(StandardCharsets.UTF_8), "play " + line).succeeded();
  }

  @Test
  void evalInJson() throws IOException {
    JsonNode answer = Shell.run("eval --json nim(1,2,4)").json();
    assertThat(answer.path("value").asText()).isEqualTo("*7");
    assertThat(answer.path("grundy").asInt()).isEqualTo(7);
    assertThat(answer.path("outcome").asText()).isEqualTo("N");
    assertThat(answer.path("winning_moves").toString()).isEqualTo("[\"nim(1,2,3)\"]");
    assertThat(Shell.run("eval --json *w").json().path("grundy").isNull()).isTrue();
    assertThat(Shell.run("eval --json --misere nim(1,1)").json().path("misere_grundy").asInt())
        .isOne();
    assertThat(Shell.run("eval --moves 1 nim(1,1,1)").out()).contains("cut after 1");
  }

  @Test
  void aSyntaxErrorIsPointedAt() {
    Run run = Shell.run("eval", "nim(1,2) + + *3");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err().lines().skip(1)).containsExactly("  nim(1,2) + + *3", "             ^");
  }

  @Test
  void aTableIsATerm() throws IOException {
    Path table = directory.resolve("my (table)");
    Tables.write(Problems.plan("wythoff --max 200", 0), table);
    String term = "table:\"" + table + "\"";
    assertThat(Shell.run("eval --json", term + "(100,200) + *2").json().path("grundy").asInt())
        .isEqualTo(253 ^ 2);
    assertThat(Shell.run("eval", term + "(100,200)").out()).contains(term + "(100,162)");
    assertThat(Shell.run("eval", term + "(201,0)").err()).contains("outside");
    assertThat(Shell.run("eval --misere", term + "(1,0)").err()).contains("needs misere values");
  }

  @Test
  void aPictureReplacesOnlyAnother() throws IOException {
    Path table = directory.resolve("table");
    Tables.write(Problems.plan("wythoff --max 20", 0), table);
    for (String name : List.of("a.png", "a.svg")) {
      Path file = Files.writeString(directory.resolve(name), "mine");
      Shell.run("plot --out", file, table).failed(2, "--overwrite");
      Shell.run("plot --overwrite --out", file, table).succeeded();
      assertThat(
              Shell.run("plot --json --slice h0=3 --out", file, table).json().path("kind").asText())
          .isEqualTo("sequence");
    }
    Shell.run("plot --out a.jpg", table).failed(2, ".png or .svg");
    Shell.run("plot --slice h1=21 --out a.png", table).failed(2, "outside the table");
  }

  @Test
  void aMistypedMoveIsAskedForAgain() throws IOException {
    Run run = play("what\n9,9\nhint\r\n0,2\nundo\n1,1\n0,0\n", "nim 1,2 --json");
    assertThat(run.err())
        .containsSubsequence(
            "no legal move",
            "no legal move",
            "You can win: play nim(1,1)",
            "The computer plays nim(0,0)");
    assertThat(run.json().path("winner").asText()).isEqualTo("computer");
  }

  @Test
  void aMoveCanBeTakenBack() throws IOException {
    JsonNode game = play("undo\n2,1\nundo\nplay 2 2\n1,1\nquit\n", "nim 2,3 --json").json();
    assertThat(game.path("moves").get(0).asText()).isEqualTo("nim(2,2)");
    assertThat(game.path("winner").isNull()).isTrue();
    assertThat(play("(2,2)\n(1,2)\n(2,1)\n", "chomp:2x2").out())
        .endsWith("You win." + System.lineSeparator());
  }
}
