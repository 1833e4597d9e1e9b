package dev.nimbus.engine.recurrence;

import dev.nimbus.core.Failure;
import dev.nimbus.core.space.CheckedOptions;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.StopListing;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.engine.model.Guess;
import dev.nimbus.engine.model.Method;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.recurrence.derive.Sweep;
import dev.nimbus.game.Options;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A game within the bounds of a table. Its sweep is derived once, and then travels to the tasks.
 */
public final class Compilation implements Serializable {
  private static final int SAMPLES = 512;
  private static final int MOST_COUNTED = 1 << 20;

  private final LinearGame game;
  private final Space space;
  private final int[] sorted;
  private boolean isDerived;
  private @Nullable Sweep sweep;
  private double[] looped = {};

  public Compilation(LinearGame game, Space space) {
    this(game, space, space.sortedColumns());
  }

  private Compilation(LinearGame game, Space space, int[] sorted) {
    this.game = game;
    this.space = space;
    this.sorted = sorted;
  }

  /**
   * The same for half of a square table, whose first two heaps may change places. The other half is
   * copied.
   */
  public Compilation mirrored() {
    return new Compilation(game, space, new int[] {0, 1});
  }

  boolean isMirrored() {
    return sorted.length > space.sortedColumns().length;
  }

  /**
   * The two ways to run it. Unless they are offered, they only serve the tables that record them.
   */
  public List<Method> methods(boolean areOffered) {
    return Stream.of(false, true)
        .<Method>map(inBands -> new RecurrenceMethod(this, inBands, areOffered))
        .toList();
  }

  public synchronized Optional<Sweep> sweep() {
    if (!isDerived) {
      sweep = Sweep.of(game, space, sorted).orElse(null);
      looped = new double[game.linearMoves().size()];
      for (int move = 0; move < looped.length; move++) {
        looped[move] = isLooped(move) ? count(move) : 0;
      }
      isDerived = true;
    }
    return Optional.ofNullable(sweep);
  }

  private boolean isLooped(int move) {
    return sweep == null
        ? !game.linearMoves().get(move).loops().isEmpty()
        : sweep.looped().contains(move);
  }

  /** Pieces overrate a move that is not linear, so its options are counted at a few positions. */
  private double count(int move) {
    SplittableRandom random = new SplittableRandom(1);
    long[] count = {0};
    Options counter =
        CheckedOptions.partsAlike(
            option -> {
              if (++count[0] % MOST_COUNTED == 0) {
                throw new StopListing();
              }
            });
    int samples = 0;
    for (; samples < SAMPLES && count[0] < MOST_COUNTED; samples++) {
      try {
        game.options(move, space.sample(random), counter);
      } catch (StopListing | Failure e) {
        // A mistake is for the job to name, at the first position that has it.
      }
    }
    return (double) count[0] / samples;
  }

  /** How many options the moves without pieces give a position, on average. */
  double loopedOptions() {
    sweep();
    return DoubleStream.of(looped).sum();
  }

  /** How many options a position has, on average. */
  public double options() {
    return sweep().map(Sweep::options).orElse(0.0) + loopedOptions();
  }

  public Guess guess() {
    return Guess.of(space).withOptions(options(), 3 * options(), 0);
  }

  /** As {@link Problem#listedLines} has them. */
  public Optional<SortedMap<Integer, Double>> listedLines(boolean all) {
    return all || !game.hasLines()
        ? allLines(game)
        : sweep().map(this::listedLines).or(() -> allLines(game));
  }

  private SortedMap<Integer, Double> listedLines(Sweep found) {
    SortedMap<Integer, Double> lines = new TreeMap<>();
    for (int move = 0; move < looped.length; move++) {
      if (found.looped().contains(move) || found.manyListed(move) > 0) {
        lines.merge(
            game.linearMoves().get(move).line(),
            looped[move] + found.manyListed(move),
            Double::sum);
      }
    }
    return lines;
  }

  /** For a method that lists every option, and has not counted them. */
  public static Optional<SortedMap<Integer, Double>> allLines(LinearGame game) {
    if (!game.hasLines()) {
      return Optional.empty();
    }
    SortedMap<Integer, Double> lines = new TreeMap<>();
    game.linearMoves().forEach(move -> lines.put(move.line(), Double.NaN));
    return Optional.of(lines);
  }
}
