import dev.nimbus.api.command.Session;
import dev.nimbus.core.Failure;
import dev.nimbus.core.Goal;
import dev.nimbus.core.space.CheckedOptions;
import dev.nimbus.core.space.StopListing;
import dev.nimbus.engine.Catalogue;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.table.format.Extent;
import dev.nimbus.table.format.TableSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The tables of one game and goal, in growing sizes. Heaps grow by their bound, and any other game
 * by the first numbers of its spec.
 *
 * @param goal an option of {@code solve}, or empty for the values
 * @param known the sizes that have been worked out
 */
record Sizes(String example, String goal, Map<Long, Optional<Size>> known) {
  private static final Catalogue CATALOGUE = Session.local().catalogue();
  private static final Pattern NUMBERS = Pattern.compile("(\\d+)(?:x(\\d+))?");
  private static final int FEWEST_OPTIONS = 20;
  private static final int SAMPLES = 64;
  private static final long MOST_COUNTED = 1 << 18;

  /** A table of values has no more rows, and one of P-positions no more positions. */
  private static final double MOST_ROWS = 4e8;

  private static final double MOST_POSITIONS = 1e15;

  /**
   * One table. That of {@code --from} has the figures of the table that encloses it.
   *
   * @param options of a position, by a sample; at least {@link #FEWEST_OPTIONS}
   */
  record Size(List<String> arguments, double positions, double options) {
    double work() {
      return positions * options;
    }
  }

  Sizes(String example, String goal) {
    this(example, goal, new HashMap<>());
  }

  /** The largest that has no more options in all, or else the smallest. */
  Optional<Size> upTo(double work) {
    Optional<Size> best = Optional.empty();
    for (long step = 1; step < 1L << 32; step += 1 + step / 12) {
      Optional<Size> next = known.computeIfAbsent(step, this::at);
      double most = goal.equals("--p-only") && !isOneHeap() ? MOST_POSITIONS : MOST_ROWS;
      if (best.isPresent()
          && next.filter(size -> size.work() > work || size.positions() > most).isPresent()) {
        break;
      }
      best = next.isPresent() ? next : best;
      if (step > 64 && next.isEmpty()) {
        break;
      }
    }
    return best;
  }

  private boolean isOneHeap() {
    return CATALOGUE.game(example) instanceof HeapGame game && game.heaps() == 1;
  }

  private Optional<Size> at(long step) {
    try {
      Game game = CATALOGUE.game(example);
      List<Long> max = game instanceof HeapGame ? List.of(step) : List.of();
      String spec = max.isEmpty() ? enlarged(step) : example;
      game = max.isEmpty() ? CATALOGUE.game(spec) : game;
      Extent extent = new Extent(0, max, goal.equals("--sorted"), null);
      Problem problem =
          CATALOGUE.problem(
              game,
              TableSpec.of(game.spec(), extent, Goal.of(name -> goal.equals("--" + name), null)));
      return Optional.of(
          new Size(
              arguments(spec, game, step),
              problem.space().count().doubleValue(),
              options(problem)));
    } catch (Failure refused) {
      return Optional.empty();
    }
  }

  private String enlarged(long step) {
    Matcher numbers = NUMBERS.matcher(example);
    return numbers.replaceFirst(
        found -> found.group(2) == null ? "" + step : (step + 1) / 2 + "x" + (step / 2 + 1));
  }

  private List<String> arguments(String spec, Game game, long step) {
    List<String> words = new ArrayList<>(List.of(spec));
    if (goal.equals("--from")) {
      words.add(goal);
      words.add(
          game instanceof HeapGame heaps
              ? String.join(",", Collections.nCopies(heaps.heaps(), "" + step))
              : "start");
      return words;
    }
    words.addAll(game instanceof HeapGame ? List.of("--max", "" + step) : List.of());
    words.addAll(goal.isEmpty() ? List.of() : List.of(goal));
    return words;
  }

  private static double options(Problem problem) {
    SplittableRandom random = new SplittableRandom(1);
    long[] counted = {0};
    int samples = 0;
    try {
      while (samples < SAMPLES) {
        samples++;
        problem
            .game()
            .options(
                problem.space().sample(random),
                CheckedOptions.partsAlike(
                    option -> {
                      if (++counted[0] > MOST_COUNTED) {
                        throw new StopListing();
                      }
                    }));
      }
    } catch (StopListing enough) {
      // The figure is then too low, and the time for an option too high.
    }
    return Math.max(FEWEST_OPTIONS, (double) counted[0] / samples);
  }
}
