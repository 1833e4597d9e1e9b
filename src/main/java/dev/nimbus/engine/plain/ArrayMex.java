package dev.nimbus.engine.plain;

import dev.nimbus.core.OptionVisitor;
import dev.nimbus.core.ValueArray;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.Numbering;
import dev.nimbus.core.space.StopListing;
import dev.nimbus.core.storage.WordStore;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.model.Timing;
import dev.nimbus.engine.plain.options.ConstantOptions;
import dev.nimbus.engine.plain.options.WholeTable;
import dev.nimbus.game.Game;
import dev.nimbus.game.Options;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The {@link dev.nimbus.core.MexRule} in the form that is quickest for options in a {@link
 * WholeTable}. An option costs a test of its bounds, a load and a store, which the JIT inlines into
 * the game's own loop. Its rank is not asked for: an option that does not descend is not solved
 * yet, which shows in its entry. It is for one thread.
 */
final class ArrayMex {
  /** Some option is not known, or the rules are broken. The checked rules can tell which. */
  static final long UNKNOWN = -1;

  private static final long NO_LOSS = Long.MAX_VALUE;

  /** A value this large would take 10^14 options to reach. */
  private static final int MOST_VALUES = 1 << 24;

  private static final int ENDLESS = 1 << 27;
  private static final int STEPS_WITH_NO_BRANCH = 3;

  private final Problem problem;
  private final Game game;
  private final Numbering numbering;
  private final Options receiver;
  private final long[] lent;
  private final boolean misere;
  private final long largest;
  private final @Nullable StopListing stop;

  /** Holds the stamp at the entry of each option. */
  private final int[] seen;

  private int stamp;
  private int misses;
  private boolean broken;
  private boolean hasOption;
  private boolean partWaits;
  private int parts;
  private long nearestLoss;
  private long farthest;

  ArrayMex(Problem problem, WholeTable table, Timing timing) {
    this.problem = problem;
    game = problem.unguarded();
    numbering = problem.space().numbering().orElseThrow();
    lent = new long[problem.space().box().axes()];
    misere = problem.misere();
    largest = problem.pOnly() ? 1 : Long.MAX_VALUE;
    stop = timing.stopsAtLoss(problem) ? new StopListing() : null;
    seen = new int[(int) Math.min(table.grundy().largest(), MOST_VALUES) + 4];
    Marker marker =
        new Marker(
            this,
            numbering,
            table.grundy(),
            table.remoteness(),
            seen,
            problem.game().splits(),
            misere,
            stop);
    receiver = ConstantOptions.of(problem, marker);
  }

  /** As {@link WholeTable#run}. */
  static boolean run(
      Problem problem, WordStore job, BiConsumer<WholeTable, Supplier<ArrayMex>> work) {
    return WholeTable.run(
        problem,
        TimingSample.of(problem),
        job,
        ArrayMex.class,
        table -> new ArrayMex(problem, table, TimingSample.of(problem)),
        work);
  }

  /** The value, which is at most 1 in a table of P-positions, or {@link #UNKNOWN}. */
  long valueOf(long[] position) {
    if (!list(position)) {
      return UNKNOWN;
    }
    int outright = problem.pliesToWinOutright(position);
    if (outright != OptionVisitor.NO_OUTRIGHT_WIN) {
      seen[1] = stamp;
      nearestLoss = Math.min(nearestLoss, outright);
    }
    // Most values are small, and their branches could not be predicted.
    int entry = 1;
    for (int step = 0; step < STEPS_WITH_NO_BRANCH; step++) {
      int difference = seen[entry] ^ stamp;
      entry += ~(difference | -difference) >>> 31;
    }
    while (entry < seen.length && seen[entry] == stamp) {
      entry++;
    }
    return misere && !hasOption ? 1 : Math.min(entry - 1L, largest);
  }

  long indexOf(long[] position) {
    return numbering.indexOf(position);
  }

  /** Fills a row for the position whose value was found last. */
  void store(long value, Values values, int row) {
    values.grundy()[row] = value;
    if (values.width() > 1) {
      values.remoteness()[row] = nearestLoss == NO_LOSS ? farthest : nearestLoss;
    }
  }

  private boolean list(long[] position) {
    if (++stamp == 0) {
      Arrays.fill(seen, 0);
      stamp = 1;
    }
    misses = 0;
    broken = false;
    hasOption = false;
    partWaits = false;
    parts = 0;
    nearestLoss = NO_LOSS;
    farthest = 0;
    numbering.start(position);
    for (int column = 0; column < lent.length; column++) {
      lent[column] = position[column];
    }
    try {
      game.options(lent, receiver);
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      broken |= !e.equals(stop);
    }
    return !broken && misses == 0 && !partWaits;
  }

  /** The option may only be in a block that is not loaded, so the rules go on, but not for ever. */
  private void miss() {
    if (++misses > ENDLESS) {
      throw new StopListing();
    }
  }

  /** The rules might catch what this returns, so the mistake is also noted. */
  private StopListing giveUp() {
    broken = true;
    return new StopListing();
  }

  /** Marks the entries of options. What a job does not ask for costs nothing. */
  private record Marker(
      ArrayMex mex,
      Numbering numbering,
      ValueArray values,
      @Nullable ValueArray plies,
      int[] seen,
      boolean splits,
      boolean misere,
      @Nullable StopListing stop)
      implements Options {
    @Override
    public void add(long... option) {
      try {
        long index = numbering.indexOfOption(option);
        int entry = splits ? sum(values.get(index)) : values.get(index);
        seen[entry] = mex.stamp;
        if (entry == 0) {
          mex.miss();
        }
        if (misere) {
          mex.hasOption = true;
        }
        if (plies != null) {
          measure(entry, plies.get(index));
        }
        if (stop != null && entry == 1) {
          throw stop;
        }
      } catch (IndexOutOfBoundsException e) {
        throw mex.giveUp();
      }
    }

    private int sum(int entry) {
      int whole = entry == 0 ? 0 : ((entry - 1) ^ mex.parts) + 1;
      mex.parts = 0;
      mex.partWaits = false;
      return whole;
    }

    /**
     * An entry is the option's remoteness plus 1, which is the position's by way of that option.
     */
    private void measure(int entry, int distance) {
      mex.broken |= distance == 0;
      mex.farthest = Math.max(mex.farthest, distance);
      if (entry == 1) {
        mex.nearestLoss = Math.min(mex.nearestLoss, distance);
      }
    }

    @Override
    public void addPart(long... part) {
      try {
        int entry = values.get(numbering.indexOfOption(part));
        if (!splits || entry == 0) {
          mex.miss();
          return;
        }
        mex.parts ^= entry - 1;
        mex.partWaits = true;
      } catch (IndexOutOfBoundsException e) {
        throw mex.giveUp();
      }
    }
  }
}
