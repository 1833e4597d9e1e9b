package dev.nimbus.analysis.search;

import dev.nimbus.core.Goal;
import dev.nimbus.core.Memory;
import dev.nimbus.core.MexRule;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.MoveCheck;
import dev.nimbus.core.space.StopListing;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.read.ValueSource;
import dev.nimbus.game.Game;
import dev.nimbus.game.Options;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.Object2LongMap;
import it.unimi.dsi.fastutil.objects.Object2LongOpenCustomHashMap;
import java.util.ArrayList;
import java.util.List;

/** Works out only the positions that can follow one, which may be few in a huge space. */
final class ReachableSearch implements ValueSource, Options {
  /** Of all the positions that are held, with what each costs beside its own numbers. */
  private static final long MOST_WORDS =
      Math.min(1 << 25, Memory.REACHABLE_POSITIONS.bytes() / Long.BYTES);

  private static final int WORDS_AN_ENTRY = 8;

  private final Problem problem;
  private final Game game;

  /** The value in the high half, and the remoteness in the low one. */
  private final Object2LongMap<long[]> known =
      new Object2LongOpenCustomHashMap<>(LongArrays.HASH_STRATEGY);

  private final List<long[]> pending = new ArrayList<>();
  private final Goal goal;
  private final MexRule rule;
  private final MoveCheck check;
  private final int columns;
  private long budget;
  private long words;

  ReachableSearch(Problem problem) {
    this.problem = problem;
    game = problem.game();
    goal = Goal.values(problem.misere()).withRemoteness(!game.splits());
    rule = new MexRule(goal);
    check = new MoveCheck(game, problem.space());
    columns = problem.space().box().axes();
    known.defaultReturnValue(-1);
  }

  /** Whether it gets through by looking at so many options. What it has learnt is kept. */
  boolean solve(long[] start, long options) {
    budget = options;
    pending.add(start.clone());
    words += start.length + WORDS_AN_ENTRY;
    try {
      while (!pending.isEmpty()) {
        long[] position = pending.get(pending.size() - 1);
        boolean repeated = known.containsKey(position);
        if (repeated || conclude(position)) {
          pending.remove(pending.size() - 1);
          words -= repeated ? position.length + WORDS_AN_ENTRY : 0;
        }
      }
      return true;
    } catch (StopListing e) {
      pending.forEach(position -> words -= position.length + WORDS_AN_ENTRY);
      pending.clear();
      rule.conclude();
      return false;
    }
  }

  boolean isHalfFull() {
    return words > MOST_WORDS / 2;
  }

  /** Either records the value, or makes the options that it needs pending. */
  private boolean conclude(long[] position) {
    int waiting = pending.size();
    check.start(position);
    game.options(position.clone(), this);
    problem.addOutrightWin(position, rule);
    Values values = rule.conclude();
    if (pending.size() == waiting) {
      known.put(
          position, values.grundy(0) << Integer.SIZE | (values.width() > 1 ? values.get(1, 0) : 0));
    }
    return pending.size() == waiting;
  }

  @Override
  public void addPart(long... part) {
    rule.part(lookUp(part) >>> Integer.SIZE);
  }

  @Override
  public void add(long... option) {
    long entry = lookUp(option);
    int remoteness = (int) entry;
    rule.option(entry >>> Integer.SIZE, remoteness);
  }

  private long lookUp(long[] option) {
    // A position of many heaps takes as long as several of few.
    budget -= 1 + option.length / WORDS_AN_ENTRY;
    if (budget < 0 || words > MOST_WORDS) {
      throw new StopListing();
    }
    check.lowerRank(option);
    long entry = known.getLong(option);
    if (entry < 0) {
      // The heaps into which one has split are more columns than the space has.
      if (option.length == columns) {
        check.requireWithin(option, option);
      }
      pending.add(option.clone());
      words += option.length + WORDS_AN_ENTRY;
    }
    return Math.max(entry, 0);
  }

  @Override
  public Values of(List<long[]> positions) {
    Values values = Values.of(goal, positions.size());
    for (int row = 0; row < values.rows(); row++) {
      long entry = known.getLong(positions.get(row));
      values.grundy()[row] = entry >>> Integer.SIZE;
      if (values.width() > 1) {
        values.remoteness()[row] = (int) entry;
      }
    }
    return values;
  }
}
