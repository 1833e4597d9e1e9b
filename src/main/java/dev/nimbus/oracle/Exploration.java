package dev.nimbus.oracle;

import dev.nimbus.duel.Duel;
import dev.nimbus.error.Failure;
import dev.nimbus.game.Game;
import dev.nimbus.game.Options;
import dev.nimbus.mex.Mex;
import dev.nimbus.space.Enough;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.Object2LongMap;
import it.unimi.dsi.fastutil.objects.Object2LongOpenCustomHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Works out only the positions that can follow one, which may be few in a huge space. */
final class Exploration implements Values, Options {
  /** Of all the positions that are held, with what each costs beside its own numbers. */
  private static final long MOST_WORDS = Math.min(1 << 25, Runtime.getRuntime().maxMemory() / 16);

  private static final int WORDS_AN_ENTRY = 8;

  private final Game game;
  private final boolean misere;

  /** The value in the high half, and the remoteness in the low one. */
  private final Object2LongMap<long[]> known =
      new Object2LongOpenCustomHashMap<>(LongArrays.HASH_STRATEGY);

  private final List<long[]> pending = new ArrayList<>();
  private final Mex mex = new Mex();
  private long budget;
  private long words;
  private long rank;
  private long parts;
  private int fastestWin;
  private int slowestLoss;

  Exploration(Game game, boolean misere) {
    this.game = game;
    this.misere = misere;
    known.defaultReturnValue(-1);
  }

  /** Whether it gets through by looking at so many options. What it has learnt is kept. */
  boolean solve(long[] start, long options) {
    budget = options;
    pending.add(start.clone());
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
    } catch (Enough e) {
      pending.clear();
      mex.take();
      parts = 0;
      return false;
    }
  }

  /** Either records the value, or makes the options that it needs pending. */
  private boolean conclude(long[] position) {
    int waiting = pending.size();
    rank = game.rank(position);
    fastestWin = Integer.MAX_VALUE;
    slowestLoss = -1;
    game.options(position.clone(), this);
    long value = mex.take();
    if (pending.size() > waiting) {
      return false;
    }
    int outright = game instanceof Duel duel ? duel.pliesToWinOutright(position) : -1;
    if (outright >= 0 || (misere && slowestLoss < 0)) {
      known.put(position, 1L << Integer.SIZE | Math.max(outright, 0));
    } else {
      known.put(position, value << Integer.SIZE | (1 + (value == 0 ? slowestLoss : fastestWin)));
    }
    return true;
  }

  @Override
  public void addPart(long... part) {
    parts ^= lookUp(part) >>> Integer.SIZE;
  }

  @Override
  public void add(long... option) {
    long entry = lookUp(option);
    long value = parts ^ (entry >>> Integer.SIZE);
    parts = 0;
    mex.add(value);
    slowestLoss = Math.max(slowestLoss, (int) entry);
    fastestWin = value == 0 ? Math.min(fastestWin, (int) entry) : fastestWin;
  }

  private long lookUp(long[] option) {
    // A position of many heaps takes as long as several of few.
    budget -= 1 + option.length / WORDS_AN_ENTRY;
    if (budget < 0 || words > MOST_WORDS) {
      throw new Enough();
    }
    if (game.rank(option) >= rank) {
      throw Failure.brokenRules(
          game.spec(), "a move to " + Arrays.toString(option) + " does not lower the rank");
    }
    long entry = known.getLong(option);
    if (entry < 0) {
      pending.add(option.clone());
      words += option.length + WORDS_AN_ENTRY;
    }
    return Math.max(entry, 0);
  }

  @Override
  public List<Value> of(List<long[]> positions) {
    return positions.stream()
        .map(known::getLong)
        .map(
            entry ->
                new Value(entry >>> Integer.SIZE, game.splits() ? Spot.NONE : entry.intValue()))
        .toList();
  }
}
