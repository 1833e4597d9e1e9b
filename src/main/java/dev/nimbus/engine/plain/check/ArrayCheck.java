package dev.nimbus.engine.plain.check;

import dev.nimbus.core.ValueArray;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.MoveCheck;
import dev.nimbus.core.space.Numbering;
import dev.nimbus.core.space.StopListing;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.model.StoredBlocks;
import dev.nimbus.engine.model.Timing;
import dev.nimbus.engine.plain.options.ConstantOptions;
import dev.nimbus.engine.plain.options.WholeTable;
import dev.nimbus.game.Game;
import dev.nimbus.game.Options;
import org.jspecify.annotations.Nullable;

/**
 * Derives the positions of a block from the stored values of their options, in a table that this
 * process can hold whole. Every option must be seen to descend, without which wrong values could
 * vouch for each other.
 */
final class ArrayCheck {
  private static final int ENDLESS = 1 << 27;

  private final Problem problem;
  private final Game game;
  private final WholeTable stored;
  private final Options receiver;
  private final Numbering numbering;
  private final Definition definition;
  private final long[] lent;
  private final boolean asksRank;

  private final @Nullable StopListing won;

  private long ownIndex;
  private long ownRank;

  /** How many moves were not seen to descend, or led to a block that has not been read. */
  private int doubts;

  /** Whether a sum has been begun and not ended. */
  private boolean partWaits;

  /** It sets the entry of each option in {@code marks}, if there are any. */
  ArrayCheck(Problem problem, Timing timing, WholeTable stored, @Nullable ValueArray marks) {
    this.problem = problem;
    this.stored = stored;
    game = problem.unguarded();
    numbering = problem.space().numbering().orElseThrow();
    definition = new Definition(problem.goal());
    lent = new long[problem.space().box().axes()];
    asksRank = !problem.descendsByOrder();

    won = marks == null && timing.stopsAtLoss(problem) ? new StopListing() : null;
    receiver =
        ConstantOptions.of(
            problem,
            new Reader(
                this,
                asksRank ? game : null,
                numbering,
                stored.grundy(),
                stored.remoteness(),
                marks,
                definition,
                problem.game().splits(),
                won));
  }

  /** Concludes the definition at a position, or gives null if some option is in doubt. */
  @Nullable Values derive(long[] position) {
    boolean isSound = list(position);
    Values derived = definition.conclude();
    return isSound ? derived : null;
  }

  /** The same, but it reads the blocks of the options that it lacks, or names the mistake. */
  Values derive(long[] position, Plan plan, StoredBlocks rows) {
    if (!list(position)) {
      definition.conclude();
      MoveCheck check = new MoveCheck(problem.game(), problem.space());
      Tiling tiling = plan.tiling();
      check.list(position, option -> read(rows, tiling.blockOf(option)));
      if (!list(position)) {
        definition.conclude();
        throw check.unrepeatable();
      }
    }
    return definition.conclude();
  }

  private boolean list(long[] position) {
    doubts = 0;
    partWaits = false;
    ownIndex = numbering.indexOf(position);
    numbering.start(position);
    System.arraycopy(position, 0, lent, 0, lent.length);
    try {
      ownRank = asksRank ? game.rank(position) : 0;
      game.options(lent, receiver);
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      doubts += e.equals(won) ? 0 : 1;
    }
    problem.addOutrightWin(position, definition);
    return doubts == 0 && !partWaits;
  }

  /** Rules that list a wrong move for ever are stopped. */
  private void doubt() {
    if (++doubts > ENDLESS) {
      throw new StopListing();
    }
  }

  private void read(StoredBlocks rows, long id) {
    stored.once(
        id,
        () ->
            rows.read(
                id,
                (position, offset, values) -> stored.set(numbering.indexOf(position), values, 0)));
  }

  /**
   * Shows the stored values of options to the definition. {@code ranked} is null if order proves
   * descent.
   */
  private record Reader(
      ArrayCheck check,
      @Nullable Game ranked,
      Numbering numbering,
      ValueArray values,
      @Nullable ValueArray plies,
      @Nullable ValueArray marks,
      Definition definition,
      boolean splits,
      @Nullable StopListing won)
      implements Options {
    @Override
    public void add(long... option) {
      long index = indexIfItDescends(option);
      long value = index < 0 ? -1 : values.get(index) - 1L;
      if (value < 0 || (plies != null && plies.get(index) == 0)) {
        check.doubt();
      } else if (plies != null) {
        definition.option(value, plies.get(index) - 1L);
      } else if (splits) {
        definition.lastPart(value);
        check.partWaits = false;
      } else {
        definition.option(value);
      }
      if (won != null && value == 0) {
        throw won;
      }
    }

    @Override
    public void addPart(long... part) {
      long index = indexIfItDescends(part);
      long value = index < 0 || !splits ? -1 : values.get(index) - 1L;
      if (value < 0) {
        check.doubt();
      }
      definition.part(value);
      check.partWaits = true;
    }

    private long indexIfItDescends(long[] option) {
      try {
        long index = numbering.indexOfOption(option);
        if (marks != null && marks.get(index) == 0) {
          marks.set(index, 1);
        }
        return (ranked != null ? ranked.rank(option) < check.ownRank : index != check.ownIndex)
            ? index
            : -1;
      } catch (IndexOutOfBoundsException e) {
        check.doubts = ENDLESS;
        return -1;
      }
    }
  }
}
