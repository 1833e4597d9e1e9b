package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimbus.family.user.rules.UserGame;
import dev.nimbus.testing.MethodId;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Run;
import dev.nimbus.testing.Tables;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No table rests on what a user's game says beside its rules. */
class DeclarationsTest extends RulesFiles {
  private static final String NIM =
      "long a = p[0], b = p[1]; while (p[0]-- > 0) out.add(p); while (b-- > 0) out.add(a, b);";

  private static final String NIM_BUT_ONE_MOVE =
      NIM.replace("out.add(a, b)", "if (a != 70 || p[1] != 80 || b != 70) out.add(a, b)");

  private static final String RAYS =
      "public List<Move> moves() { return List.of(new Move(Move.Kind.RAY, new long[] {1, 0}), new Move(Move.Kind.RAY, new long[] {0, 1})); }";

  private static final String UNMOVES =
      "public Optional<Unmoves> unmoves() { return Optional.of((p, out) -> { out.raise(0, 0); out.raise(1, 1); }); }";

  @Test
  void patternsAloneAreRulesAndGetAFasterKernel() throws IOException {
    String nim =
        rules(
            "HeapGame",
            "public int heaps() { return 2; } public boolean symmetric() { return true; }" + RAYS);
    assertSameTable(nim, "nim:2", "--max 300", "rays");
    assertSameTable(nim, "nim:2", "--max 300 --sorted", "rays");
    assertThat(probe("3,7").path("winning_moves")).map(JsonNode::asText).containsExactly("3,3");
    String cram =
        rules(
            "BoardGame",
            """
        public int rows() { return 1; }
        public int columns() { return 12; }
        public List<Placement> placements() {
          return java.util.stream.IntStream.range(0, 11).mapToObj(i -> new Placement(3L << i, 3L << i)).toList();
        }""");
    assertSameTable(cram, "cram:1x12", "--remoteness", "masks");
  }

  @Test
  void whatIsSaidBesideTheOptionsChangesNoValue() throws IOException {
    assertSameTable(heaps(2, NIM, RAYS), "nim:2", "--max 60", "plain");
    String chomp =
        rules(
            "BarGame",
            """
        public int rows() { return 2; }
        public int columns() { return 30; }
        public void options(long[] p, Options out) {
          for (long n = 1; n < p[0]; n++) out.add(n, Math.min(n, p[1]));
          for (long n = 0; n < p[1]; n++) out.add(p[0], n);
        }
        public Optional<Unmoves> unmoves() {
          return Optional.of((p, out) -> { out.raise(0, p[0] == p[1] ? 1 : 0); out.raise(1, 1); });
        }""");
    assertSameTable(chomp, "chomp:2x30", "--p-only", "plain");
    Shell.run("conform", chomp).succeeded();
  }

  @ParameterizedTest
  @ValueSource(strings = {RAYS, UNMOVES})
  void theOptionsAreTheRule(String declaration) throws IOException {
    String game = heaps(2, NIM_BUT_ONE_MOVE, declaration);
    assertThat(solve(game, "--max 100 --p-only").succeeded().err()).contains("is solved");
    assertThat(probe("70,80").path("outcome").asText()).isEqualTo("P");
    assertThat(Shell.run("eval --json", game + "(70,80)").json().path("outcome").asText())
        .isEqualTo("P");
    Shell.run("verify --trust-rules", table()).succeeded();
    Shell.run("conform --max 80 --samples 6561", game).failed(2, "from 70,80 to 70,70");
  }

  @Test
  void soTheyAreOnABoard() throws IOException {
    String game =
        rules(
            "BoardGame",
            """
        public int rows() { return 1; }
        public int columns() { return 16; }
        public void options(long[] p, Options out) {
          for (long d = 3; d < 65536; d *= 2) if ((p[0] & d) == 0 && p[0] != 0x5554) out.add(p[0] | d);
        }
        public List<Placement> placements() {
          return java.util.stream.IntStream.range(0, 15).mapToObj(i -> new Placement(3L << i, 3L << i)).toList();
        }""");
    solve(game, "").succeeded();
    assertThat(probe(String.valueOf(0x5554)).path("outcome").asText()).isEqualTo("P");
  }

  @ParameterizedTest
  @CsvSource({"RAYS, 30, ''", "RAYS, 30, --sorted", "SIEVE, 101, --p-only"})
  void aTableThatBelievedADeclarationIsFoundOutAndMended(MethodId method, long side, String options)
      throws IOException {
    String game =
        heaps(
            2,
            NIM_BUT_ONE_MOVE.replace(
                "while (p[0]-- > 0) out.add(p);",
                "while (p[0]-- > 0) if (a != 80 || p[1] != 70 || p[0] != 70) out.add(p);"),
            RAYS + "public boolean symmetric() { return true; }");
    UserGame rules = (UserGame) Problems.CATALOGUE.game(game);
    UserGame believed = (UserGame) rules.withClaims(rules);
    Tables.write(
        Problems.plan(
            Problems.parse(believed, "--max 100 " + options), method, new long[] {30, side}),
        table());
    Run verdict = Shell.run("verify --trust-rules", table());
    assertThat(verdict.status()).isEqualTo(1);
    assertThat(verdict.out()).containsPattern("position (70,80|80,70)");
    assertThat(solve(game, "--max 100 " + options).succeeded().err()).contains("computed again");
    assertThat(probe("70,80").path("outcome").asText()).isEqualTo("P");
    Shell.run("verify --trust-rules", table()).succeeded();
  }

  @Test
  void aSortedTableChecksTheSymmetryInFull() throws IOException {
    String symmetric = "public boolean symmetric() { return true; }";
    solve(heaps(2, NIM_BUT_ONE_MOVE, symmetric), "--max 100 --sorted").failed(2, "70,80 and 80,70");
    assertThat(table()).doesNotExist();
    solve(heaps(12, "", symmetric), "--max 9 --sorted").failed(2, "MultisetGame");
    solve(
            rules(
                "HeapGame",
                "public int heaps() { return 2; }" + symmetric + RAYS.replace("{0, 1}", "{0, 2}")),
            "--max 9")
        .failed(2, "swapping two heaps");
    assertSameTable(heaps(2, NIM, symmetric), "nim:2", "--max 40 --sorted", "plain");
  }

  @Test
  void aMultisetGameSeesItsHeapsInOrder() throws IOException {
    String game =
        rules(
            "MultisetGame",
            """
        public int heaps() { return 3; }
        public void options(long[] p, Options out) { while (p[2]-- > 0) out.add(p); }""");
    solve(game, "--max 9").succeeded();
    assertThat(probe("2,5,1").path("winning_moves")).map(JsonNode::asText).containsExactly("2,2,1");
    solve(game, "--max 9 --sorted --overwrite").succeeded();
    assertThat(probe("2,5,1").path("winning_moves")).map(JsonNode::asText).containsExactly("2,2,1");
  }

  @Test
  void staticScratchSpaceIsNotSharedBetweenTasks() throws IOException {
    String options =
        "S[0] = p[0]; S[1] = p[1]; while (S[0]-- > 0) out.add(S); S[0] = p[0]; while (S[1]-- > 0) out.add(S);";
    assertSameTable(
        heaps(2, options, "static final long[] S = new long[2];"),
        "nim:2",
        "--max 200 --block-size 2000",
        "plain");
  }

  private void assertSameTable(String game, String builtIn, String options, String method)
      throws IOException {
    JsonNode expected = solve(builtIn, options + " --overwrite").succeeded().json();
    JsonNode solved = solve(game, options + " --overwrite").succeeded().json();
    assertThat(solved.path("method").asText()).isEqualTo(method);
    assertThat(solved.path("digest")).isEqualTo(expected.path("digest"));
    Shell.run("verify --trust-rules", table()).succeeded();
  }
}
