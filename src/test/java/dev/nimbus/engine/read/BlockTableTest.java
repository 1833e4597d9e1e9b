package dev.nimbus.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.core.Failure;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.testing.MethodId;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Reference;
import dev.nimbus.testing.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockTableTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "wythoff:3 --max 7",
        "wythoff:3 --max 7 --p-only",
        "circular:4,3 --max 3 --sorted --misere",
        "moves:1,0+/2,0/1,1 --max 12 --p-only",
        "euclid --max 20 --sorted --p-only"
      })
  void everyWinningMoveIsGivenOnce(String line) throws IOException {
    BlockTable table = Tables.write(Problems.plan(line, 20), directory);
    Problem whole = Problems.parse(line.replace(" --sorted", ""));
    Set<List<Long>> losses = new HashSet<>(Reference.rows(whole, Part.P_POSITIONS));
    for (long[] position : Problems.positions(whole.space())) {
      Set<List<Long>> winning = new HashSet<>();
      whole.game().options(position, option -> winning.add(Problems.boxed(option)));
      winning.retainAll(losses);
      Answer answer = table.probe(Tuples.format(position));
      assertThat(answer.outcome().letter().equals("P"))
          .isEqualTo(losses.contains(Problems.boxed(position)));
      assertThat(answer.winningMoves())
          .map(move -> Problems.boxed(Tuples.parse(move).orElseThrow()))
          .containsExactlyInAnyOrderElementsOf(winning);
    }
  }

  @Test
  void rowsAreFoundAtTheEdgesOfPages() throws IOException {
    BlockTable table =
        Tables.write(Problems.plan("nim:2 --max 511", MethodId.RAYS, 512, 512), directory);
    for (long row : new long[] {0, 127, 128, 255, 256, 511}) {
      for (long column : new long[] {0, 511}) {
        assertThat(table.probe(row + "," + column).grundy()).isEqualTo(row ^ column);
      }
    }
  }

  @Test
  void noDamagedByteChangesAnAnswer() throws IOException {
    BlockTable table = Tables.write(Problems.plan("wythoff --max 4 --remoteness", 0), directory);
    String answers = answers();
    List<String> names = new ArrayList<>(List.of(Manifest.FILE));
    Manifest.read(table.table().folder()).files().forEach(file -> names.add(file.path()));
    for (String name : names) {
      Path file = directory.resolve(name);
      byte[] intact = Files.readAllBytes(file);
      for (int at = 0; at < intact.length; at++) {
        byte[] flipped = intact.clone();
        flipped[at] ^= (byte) (1 << at % 8);
        for (byte[] damaged : List.of(flipped, Arrays.copyOf(intact, at))) {
          Files.write(file, damaged);
          assertSameOrNamed(answers, file);
        }
      }
      Files.write(file, intact);
    }
  }

  private void assertSameOrNamed(String answers, Path file) throws IOException {
    try {
      assertThat(answers()).isEqualTo(answers);
    } catch (Failure failure) {
      assertThat(failure.kind()).isEqualTo(Failure.Kind.DAMAGED);
      assertThat(failure).hasMessageContaining(file.toString());
    }
  }

  private String answers() throws IOException {
    BlockTable table = Tables.open(directory);

    List<Object> answers = new ArrayList<>();
    for (long[] position : Problems.positions(table.problem().space())) {
      answers.add(table.probe(Tuples.format(position)));
    }
    return answers.toString();
  }
}
