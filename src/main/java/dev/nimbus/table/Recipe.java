package dev.nimbus.table;

import dev.nimbus.game.HeapGame;
import dev.nimbus.plan.Problem;
import dev.nimbus.space.HeapSpace;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** A {@link Problem} as a user states it. Two tables with equal recipes hold the same rows. */
public record Recipe(
    String game, List<Long> max, boolean misere, boolean remoteness, boolean sorted, boolean pOnly)
    implements Serializable {

  /** The canonical recipe. */
  public static Recipe of(Problem problem) {
    return new Recipe(
        problem.game().spec(),
        LongStream.of(problem.space().box().high()).boxed().toList(),
        problem.misere(),
        problem.remoteness(),
        problem.sorted(),
        problem.pOnly());
  }

  public Problem problem(Function<String, HeapGame> catalogue) {
    HeapGame rules = catalogue.apply(game);
    long[] bounds = max.stream().mapToLong(Long::longValue).toArray();
    return new Problem(rules, HeapSpace.of(rules, bounds, sorted), misere, remoteness, pOnly);
  }

  /** As it would be typed after {@code solve}. */
  public String describe() {
    List<Long> bounds = Set.copyOf(max).size() == 1 ? max.subList(0, 1) : max;
    return game
        + bounds.stream().map(String::valueOf).collect(Collectors.joining(",", " --max ", ""))
        + (misere ? " --misere" : "")
        + (remoteness ? " --remoteness" : "")
        + (sorted ? " --sorted" : "")
        + (pOnly ? " --p-only" : "");
  }
}
