package dev.nimbus.engine.plain.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.core.Goal;
import dev.nimbus.core.OptionVisitor;
import dev.nimbus.core.ValueRows;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.testing.OwnGames;
import dev.nimbus.testing.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OptionValuesTest {
  /** Large tables take this path, and small ones do not. */
  @Test
  void holdingOnlyWhatIsNeededChangesNoOption() {
    for (Problem problem :
        List.of(
            Problems.parse("slow:2,1 --max 399"),
            Problems.parse(OwnGames.load("Cutting"), "--max 59"))) {
      List<Long> whole = optionsOfLastBlock(problem, neighbourhood -> {});
      assertThat(optionsOfLastBlock(problem, near -> near.holdOnlyWhatIsNeeded(problem.space())))
          .isEqualTo(whole)
          .hasSizeGreaterThan(1000);
    }
  }

  private static List<Long> optionsOfLastBlock(Problem problem, Consumer<OptionValues> prepare) {
    long side = problem.space().box().side(0) / 2;
    Tiling tiling = problem.space().tiling(new long[] {side, side});
    LongFunction<BlockValues> values =
        block -> {
          Random random = new Random(block);
          return BlockValues.of(
              new Values(
                  Goal.values(false).withRemoteness(true),
                  random.longs(side * side, 0, 999).toArray(),
                  random.longs(side * side, 0, 9).toArray()));
        };
    OptionValues neighbourhood = new OptionValues(problem, tiling, 3, values.apply(3), values);
    prepare.accept(neighbourhood);
    List<Long> seen = new ArrayList<>();
    IntStream.range(0, tiling.block(3).size())
        .forEach(
            neighbourhood.visiting(
                new OptionVisitor() {
                  @Override
                  public void part(long grundy) {
                    seen.add(grundy);
                  }

                  @Override
                  public void option(ValueRows rows, int row) {
                    seen.add(10 * rows.grundy(row) + rows.get(1, row));
                  }

                  @Override
                  public void winsOutright(int plies) {
                    seen.add((long) plies);
                  }
                }));
    return seen;
  }
}
