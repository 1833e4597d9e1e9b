package dev.nimbus.analysis.sum;

import dev.nimbus.core.space.StopListing;
import dev.nimbus.engine.term.Term;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.Object2BooleanMap;
import it.unimi.dsi.fastutil.objects.Object2BooleanOpenCustomHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Finds who wins a sum of any games in misere play, from its moves. What it learns of one sum
 * serves the next.
 */
final class MisereSearch {
  private static final int DEEPEST = 2000;

  /** Listing an option of a term takes as long as this many steps of the search. */
  private static final int LISTING = 16;

  /** The games that are no sums themselves, by their texts. */
  private final Map<String, Integer> numbers = new HashMap<>();

  private final List<Term> games = new ArrayList<>();
  private final Int2ObjectMap<int[][]> options = new Int2ObjectOpenHashMap<>();

  /** By the numbers of its games, ascending, whether a sum is lost. */
  private final Object2BooleanMap<int[]> known =
      new Object2BooleanOpenCustomHashMap<>(IntArrays.HASH_STRATEGY);

  private long steps;

  /** Nothing, if it takes more steps than these. */
  Optional<Boolean> isLost(List<Term> terms, long mostSteps) {
    steps = mostSteps;
    try {
      return Optional.of(isLost(numbers(terms), 0));
    } catch (StopListing e) {
      return Optional.empty();
    }
  }

  /** Those with no move are left out. */
  private int[] numbers(List<Term> terms) {
    return terms.stream()
        .flatMap(Term::summands)
        .mapToInt(
            game ->
                numbers.computeIfAbsent(
                    game.text(),
                    unused -> game.hasMove() && games.add(game) ? games.size() - 1 : -1))
        .filter(number -> number >= 0)
        .sorted()
        .toArray();
  }

  private int[][] options(int game) {
    if (!options.containsKey(game)) {
      List<int[]> listed = new ArrayList<>();
      if (!games.get(game).allOptions(parts -> listed.add(numbers(parts)) && spend(LISTING))) {
        throw new StopListing();
      }
      options.put(game, listed.toArray(int[][]::new));
    }
    return options.get(game);
  }

  private boolean spend(int count) {
    steps -= count;
    return steps >= 0;
  }

  private boolean isLost(int[] sum, int depth) {
    if (known.containsKey(sum)) {
      return known.getBoolean(sum);
    }
    boolean loses = sum.length > 0;
    for (int index = 0; index < sum.length && loses; index++) {
      loses =
          (index > 0 && sum[index] == sum[index - 1])
              || !canWin(ArrayUtils.remove(sum, index), options(sum[index]), depth);
    }
    known.put(sum, loses);
    return loses;
  }

  private boolean canWin(int[] others, int[][] moves, int depth) {
    for (int[] parts : moves) {
      if (!spend(1 + others.length / Byte.SIZE) || depth > DEEPEST) {
        throw new StopListing();
      }
      int[] option = ArrayUtils.addAll(others, parts);
      Arrays.sort(option);
      if (isLost(option, depth + 1)) {
        return true;
      }
    }
    return false;
  }
}
