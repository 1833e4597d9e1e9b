package dev.nimbus.table;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.graph.Goal;
import dev.nimbus.heap.Heaps;
import dev.nimbus.plan.Problem;
import dev.nimbus.plugin.Origin;
import dev.nimbus.plugin.UserGame;
import dev.nimbus.space.HeapSpace;
import dev.nimbus.space.Space;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Problem} as a user states it. Two tables with equal recipes hold the same rows.
 *
 * @param heaps how many heaps of a one-heap game, if more than one, and otherwise 0
 * @param max empty unless the game is on heaps
 * @param rules of a user's game
 */
public record Recipe(
    String game,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) int heaps,
    List<Long> max,
    boolean misere,
    boolean remoteness,
    boolean sorted,
    boolean pOnly,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean loopy,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Input input,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Origin rules,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String winner)
    implements Serializable {
  /** The files of a graph, and the options with which they are read. */
  public record Input(List<String> options, int files, long bytes, String checksum)
      implements Serializable {}

  public static Recipe of(String graph, Goal goal, Input input) {
    return new Recipe(
        graph,
        0,
        List.of(),
        goal.misere(),
        goal.remoteness(),
        false,
        goal.pOnly(),
        goal.loopy(),
        input,
        null,
        null);
  }

  Goal goal() {
    return new Goal(misere, remoteness, pOnly, loopy);
  }

  /** The canonical recipe. */
  public static Recipe of(Problem problem) {
    return new Recipe(
        problem.game().spec(),
        problem.game() instanceof Heaps several ? several.heaps() : 0,
        problem.space() instanceof HeapSpace
            ? LongStream.of(problem.space().box().high()).boxed().toList()
            : List.of(),
        problem.misere(),
        problem.remoteness() && !problem.isDuel(),
        problem.sorted(),
        problem.pOnly(),
        false,
        null,
        UserGame.within(problem.game()).map(UserGame::origin).orElse(null),
        problem.winner());
  }

  /** {@code named} is the game that its spec names. */
  public Problem problem(Game named) {
    Game played = heaps > 1 ? new Heaps((HeapGame) named, heaps) : named;
    long[] bounds = max.stream().mapToLong(Long::longValue).toArray();
    return new Problem(played, Space.of(played, bounds, sorted), misere, remoteness, pOnly, winner);
  }

  /** The same one-heap table, of another length. */
  public Recipe withMax(long largest) {
    return new Recipe(
        game,
        heaps,
        List.of(largest),
        misere,
        remoteness,
        sorted,
        pOnly,
        false,
        null,
        rules,
        winner);
  }

  /** Whether this is a one-heap table, and the other is the same or a longer one. */
  boolean begins(Recipe other) {
    return max.size() == 1
        && other.max.size() == 1
        && withMax(other.max.get(0)).equals(other)
        && max.get(0) <= other.max.get(0);
  }

  /** As it would be typed after {@code solve}. */
  public String describe() {
    List<Long> bounds = Set.copyOf(max).size() == 1 ? max.subList(0, 1) : max;
    return game
        + (heaps > 1 ? " --heaps " + heaps : "")
        + (input == null
            ? ""
            : input.options().stream().map(option -> " " + option).collect(Collectors.joining()))
        + (max.isEmpty()
            ? ""
            : bounds.stream().map(String::valueOf).collect(Collectors.joining(",", " --max ", "")))
        + (misere ? " --misere" : "")
        + (loopy ? " --loopy" : remoteness ? " --remoteness" : "")
        + (sorted ? " --sorted" : "")
        + (pOnly ? " --p-only" : "")
        + (winner == null ? "" : " --winner " + winner);
  }
}
