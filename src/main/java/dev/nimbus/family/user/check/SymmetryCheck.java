package dev.nimbus.family.user.check;

import dev.nimbus.core.Failure;
import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.MoveCheck;
import dev.nimbus.core.space.OptionList;
import dev.nimbus.core.space.Space;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.game.Game;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.math3.util.CombinatoricsUtils;

/**
 * Holds every order of each sorted position to the same options, but for their order. By induction
 * on rank all orders then have one value, which is what a sorted table says.
 */
public final class SymmetryCheck {
  /** The check lists the options of so many positions at most. */
  private static final double MOST_ORDERS = 1L << 32;

  private final Game game;
  private final Space space;
  private final MoveCheck moveCheck;

  private SymmetryCheck(Problem problem) {
    game = problem.game();
    space = problem.space();
    moveCheck = new MoveCheck(game, space);
  }

  /** Refuses a table whose positions have too many orders. */
  public static void run(Plan plan, Tasks tasks) {
    Problem problem = plan.problem();
    int heaps = problem.space().columns().size();
    double orders =
        Math.min(
            problem.space().size() * CombinatoricsUtils.factorialDouble(heaps),
            Math.pow(problem.space().box().largest() + 1.0, heaps));
    if (orders > MOST_ORDERS) {
      throw Failure.refused(
          "a sorted table of %s rests on its symmetric(), which would have to be checked at %.2g positions; let the game implement MultisetGame, which is symmetric by definition"
              .formatted(problem.game().spec(), orders));
    }
    tasks.stage(
        "blocks, for their symmetry",
        plan.tiling().all(),
        Tasks.of(block -> new SymmetryCheck(problem).run(plan.tiling().block(block))));
  }

  private void run(Block block) {
    long[] sorted = new long[space.columns().size()];
    for (int offset = 0; offset < block.size(); offset++) {
      block.positionAt(offset, sorted);
      if (space.contains(sorted)) {
        check(sorted);
      }
    }
  }

  private void check(long[] sorted) {
    Set<LongList> expected = options(sorted);
    for (long[] other = sorted.clone(); nextOrder(other); ) {
      if (!options(other).equals(expected)) {
        throw Failure.brokenRules(
            game.spec(),
            "it says that it is symmetric, but %s and %s have different options, whatever their order"
                .formatted(space.format(sorted), space.format(other)));
      }
    }
  }

  private Set<LongList> options(long[] position) {
    moveCheck.start(position);
    Set<LongList> options = new HashSet<>();
    for (long[] option :
        OptionList.of(game, position, Long.MAX_VALUE, moveCheck::to).orElseThrow()) {
      options.add(LongArrayList.wrap(OptionList.sorted(option, position.length)));
    }
    return options;
  }

  /** Steps to the next permutation in lexicographic order (Knuth, TAOCP 7.2.1.2, Algorithm L). */
  private static boolean nextOrder(long[] heaps) {
    int pivot = heaps.length - 2;
    while (pivot >= 0 && heaps[pivot] >= heaps[pivot + 1]) {
      pivot--;
    }
    if (pivot < 0) {
      return false;
    }
    int larger = heaps.length - 1;
    while (heaps[larger] <= heaps[pivot]) {
      larger--;
    }
    LongArrays.swap(heaps, pivot, larger);
    LongArrays.reverse(heaps, pivot + 1, heaps.length);
    return true;
  }
}
