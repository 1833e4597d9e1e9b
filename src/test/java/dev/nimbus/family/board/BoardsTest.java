package dev.nimbus.family.board;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.read.Answer;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Totals;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Board games against values that were found elsewhere, and against theorems. */
class BoardsTest {
  @TempDir Path directory;

  private BlockTable solve(String line) throws IOException {
    return Tables.write(Problems.plan(line, 0), directory);
  }

  private Answer probe(String line, String position) throws IOException {
    Folder folder = solve(line).table().folder();
    return Problems.CATALOGUE.open(folder, Manifest.read(folder), false).probe(position);
  }

  /** The totals are those of a separate brute-force program. */
  @ParameterizedTest
  @CsvSource({
    "chomp:3x10, 285, 29, 1975, 2964",
    "chomp:6x7, 1715, 88, 14499, 19951",
    "cram:3x4, 4096, 1476, 4240, 8138",
    "cram:4x4 --misere, 65536, 22111, 76069, 175765",
    "node-kayles:3x4, 4096, 1202, 5606, 14200",
    "geography:3x4, 24576, 10796, 19960, 93372",
    "'geography:3x4,power=2', 24576, 12192, 13296, 133548"
  })
  void wholeTables(String line, long positions, long losses, long values, long remoteness)
      throws IOException {
    Totals totals = Tables.check(solve(line + " --remoteness"));
    assertThat(
            List.of(
                totals.values(),
                totals.pPositions(),
                totals.grundySum().longValue(),
                totals.remotenessSum().longValue()))
        .containsExactly(positions, losses, values, remoteness);
  }

  /** As src/bench/baselines/chomp.c counts them. */
  @Test
  void thePPositionsOfALargerBar() throws IOException {
    assertThat(Tables.check(solve("chomp:12x14 --p-only")).pPositions()).isEqualTo(112_020);
  }

  /** The smallest bar with two winning bites. */
  @Test
  void chompEightByTen() throws IOException {
    assertThat(probe("chomp:8x10 --p-only", "start").pictures())
        .map(picture -> picture.get(0))
        .containsExactly("", "bite (4,9)", "bite (5,6)");
  }

  /** Node Kayles is OEIS A316632. */
  @ParameterizedTest
  @CsvSource({
    "cram:4x5, 2",
    "node-kayles:3x1, 2",
    "node-kayles:3x2, 1",
    "node-kayles:3x3, 1",
    "node-kayles:3x4, 0",
    "node-kayles:3x5, 3",
    "node-kayles:3x6, 3",
    "node-kayles:3x7, 2"
  })
  void theValueOfTheEmptyBoard(String game, long value) throws IOException {
    assertThat(probe(game, "start").grundy()).isEqualTo(value);
  }

  /** Fraenkel, Scheinerman and Ullman, "Undirected edge geography" (1993), for vertex geography. */
  @ParameterizedTest
  @CsvSource({"3, 4, 1", "2, 6, 2", "1, 9, 1"})
  void geographyIsLostWhereAMaximumMatchingMissesTheAngel(int rows, int columns, int power)
      throws IOException {
    int squares = rows * columns;
    int[] matching = new int[1 << squares];
    for (int free = 1; free < matching.length; free++) {
      int first = Integer.numberOfTrailingZeros(free);
      int rest = free & (free - 1);
      matching[free] = matching[rest];
      for (int other = 0; other < squares; other++) {
        int apart =
            Math.max(
                Math.abs(first / columns - other / columns),
                Math.abs(first % columns - other % columns));
        if ((rest >> other & 1) != 0 && apart <= power) {
          matching[free] = Math.max(matching[free], 1 + matching[rest ^ 1 << other]);
        }
      }
    }
    BlockTable table = solve("geography:%dx%d,power=%d --p-only".formatted(rows, columns, power));
    List<List<Long>> missed = new ArrayList<>();
    for (long[] position : Problems.positions(table.problem().space())) {
      int free = (int) ~position[1] & (matching.length - 1);
      if (matching[free] == matching[free ^ 1 << position[0]]) {
        missed.add(Problems.boxed(position));
      }
    }
    assertThat(Tables.rows(table, Part.P_POSITIONS)).isNotEmpty().isEqualTo(missed);
  }
}
