package dev.nimbus.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.core.space.OptionList;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.read.Answer;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Page;
import dev.nimbus.table.format.Part;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Reference;
import dev.nimbus.testing.Sparks;
import dev.nimbus.testing.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Look-ups by numbers, singly, in batches and side by side. */
class LookupTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "wythoff --max 40,70",
        "nim:3 --max 9 --sorted",
        "wythoff:3 --max 11 --p-only",
        "chomp:4x6",
        "geography:2x3",
        "euclid:grossman --max 30 --misere"
      })
  void everyWayToAskGivesTheDefinition(String line) throws IOException {
    Problem problem = Problems.parse(line);
    BlockTable rows = Tables.write(Problems.plan(line, 200), directory);
    GameTable table = Nimbus.open(directory.toString());
    Map<List<Long>, Long> values = new HashMap<>();
    Reference.rows(
            Problems.parse(line.replace(" --p-only", "").replace(" --sorted", "")), Part.VALUES)
        .forEach(row -> values.put(row.subList(0, row.size() - 1), row.get(row.size() - 1)));
    List<long[]> asked = new ArrayList<>(Problems.positions(problem.space().unsorted()));
    Collections.shuffle(asked, new Random(21));
    long[][] batch = asked.toArray(long[][]::new);
    long[] expected =
        asked.stream().mapToLong(position -> values.get(Problems.boxed(position))).toArray();
    boolean[] losing = table.isP(batch);
    assertThat(
            IntStream.range(0, batch.length)
                .parallel()
                .filter(
                    at -> losing[at] != (expected[at] == 0) || table.isP(batch[at]) != losing[at]))
        .isEmpty();
    if (problem.pOnly()) {
      assertThatThrownBy(() -> table.grundy(batch[0]))
          .isInstanceOf(NimbusException.class)
          .hasMessageContaining("isP");
    } else {
      assertThat(table.grundy(batch)).isEqualTo(expected);
      assertThat(asked.parallelStream().mapToLong(table::grundy).toArray()).isEqualTo(expected);
    }
    // So many positions are enough for the filter of P-positions to be built on the way.
    Iterator<Answer> answers =
        rows.probe(asked.stream().map(problem.space()::format).toList(), true).iterator();
    for (long[] position : asked) {
      assertThat(answers.next().moves())
          .containsExactlyInAnyOrderElementsOf(
              OptionList.of(problem.game(), position, 1 << 20, part -> {}).orElseThrow().stream()
                  .filter(option -> values.get(Problems.boxed(option)) == 0)
                  .map(problem.space()::format)
                  .distinct()
                  .toList());
    }
  }

  @Test
  void whatIsNoPositionIsRefused() throws IOException {
    GameTable table =
        Nimbus.solve(
            Sparks.session(), new SolveRequest("subtract:2,4").from("10"), directory.toString());
    assertThat(table.grundy(new long[][] {{4}, {0}})).containsExactly(2, 0);
    assertThatThrownBy(() -> table.grundy(3)).hasMessageContaining("does not reach");
    assertThatThrownBy(() -> table.isP(new long[][] {{4}, {5}})).hasMessageContaining("position 5");
    assertThatThrownBy(() -> table.grundy(-1)).hasMessageContaining("outside the table");
    assertThatThrownBy(() -> table.grundy(2, 2)).hasMessageContaining("2 numbers");
  }

  @Test
  void aPageFindsExactlyItsRows() {
    Random random = new Random(22);
    for (int trial = 0; trial < 200; trial++) {
      int gaps = 1 + random.nextInt(6);
      long[] rows =
          LongStream.range(0, 100).filter(row -> row == 50 || random.nextInt(gaps) == 0).toArray();
      Page page =
          new Page(
              0,
              List.of(
                  Ids.ofNumbers(LongStream.of(rows).map(row -> row / 10).toArray()),
                  Ids.ofNumbers(LongStream.of(rows).map(row -> row % 10).toArray())));
      for (long row = 0; row < 110; row++) {
        assertThat(page.indexOf(new long[] {row / 10, row % 10}))
            .isEqualTo(ArrayUtils.indexOf(rows, row));
      }
    }
  }
}
