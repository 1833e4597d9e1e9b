package dev.nimbus.family.partizan.solve;

import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.family.partizan.rules.AngelRules;
import dev.nimbus.family.partizan.winners.WinnerRows;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Solves a block of an Angel game by retrograde analysis. Nearly always the angel is at an exit or
 * beside a free one, and the rules alone give the plies. Only the other positions are looked at,
 * and each tells those from which a bite reaches it.
 *
 * <p>A score is the devil's liking for a position in which the angel is to move after so many more
 * bites. It is 0 where the angel is beside a free exit and so wins in 3, and rises with the plies
 * that the angel needs; from the top, it falls with those that the devil needs.
 */
public final class AngelKernel {
  private static final int QUICKEST_ESCAPE = 3;
  private static final int TRAPPED = 255;
  private static final int LEAST_TRAP = 128;

  /** Inner squares are passed over for so many positions at once. */
  private static final int CHUNK = 1 << 8;

  /** A square that is no exit and is free in this block. */
  private static final class InnerSquare {
    final int square;
    final long bit;

    /** The exits that the angel reaches from it. */
    final long exits;

    /** By the bites to come, and the low squares. */
    final byte[][] scores;

    InnerSquare[] neighbours = new InnerSquare[0];

    InnerSquare(int square, long exits, byte[][] scores) {
      this.square = square;
      this.exits = exits;
      this.scores = scores;
      bit = 1L << square;
    }
  }

  private final AngelRules game;
  private final long id;
  private final BlockExchange exchange;
  private final WinnerRows rows;
  private final int squares;
  private final int bites;
  private final int lowBits;
  private final long firstTaken;

  /** Whether the table leaves out the angel's wins, whose scores then stay 0. */
  private final boolean trapsOnly;

  private final @Nullable InnerSquare[] bySquare;

  /** Stands for the scores of an inner square until one of them rises. */
  private final byte[] zeros;

  /** The scores that are not 0 and have a bite to come after them. */
  private final LongArrayList message = new LongArrayList();

  public AngelKernel(Plan plan, long id, BlockExchange exchange, WinnerRows rows) {
    this.id = id;
    this.exchange = exchange;
    this.rows = rows;
    game = (AngelRules) plan.problem().game();
    squares = game.rows() * game.columns();
    bites = Math.min(game.bites(), squares);
    lowBits = Long.numberOfTrailingZeros(plan.shape()[1]);
    firstTaken = id << lowBits;
    trapsOnly = !WinnerRows.keepsWinsOf(plan.problem(), AngelRules.ANGEL);
    bySquare = new InnerSquare[squares];
    zeros = new byte[1 << lowBits];
    for (int square = 0; square < squares; square++) {
      if (!game.isExit(square) && (firstTaken >>> square & 1) == 0) {
        IntStream exits = IntStream.of(game.reach(square)).filter(game::isExit);
        byte[][] scores = Collections.nCopies(bites + 1, zeros).toArray(byte[][]::new);
        bySquare[square] = new InnerSquare(square, exits.mapToLong(at -> 1L << at).sum(), scores);
      }
    }
    for (InnerSquare inner : innerAmong(IntStream.range(0, squares))) {
      inner.neighbours = innerAmong(IntStream.of(game.reach(inner.square)));
    }
  }

  private InnerSquare[] innerAmong(IntStream places) {
    return places.mapToObj(at -> bySquare[at]).filter(Objects::nonNull).toArray(InnerSquare[]::new);
  }

  public void solve() {
    for (int square = lowBits; square < squares; square++) {
      if ((firstTaken >>> square & 1) == 0) {
        receive(exchange.published(id | 1L << (square - lowBits)));
      }
    }
    InnerSquare[] all = innerAmong(IntStream.range(0, squares));
    InnerSquare[] fenced = new InnerSquare[all.length];
    int chunk = Math.min(CHUNK, zeros.length);
    for (int first = zeros.length - chunk; first >= 0; first -= chunk) {
      int count = 0;
      for (InnerSquare inner : all) {
        // From the others, the angel reaches an exit that is free all through the chunk.
        if (((firstTaken | first) & (inner.exits | inner.bit) & -chunk) == (inner.exits & -chunk)) {
          fenced[count++] = inner;
        }
      }
      for (int low = first + chunk - 1; low >= first && (count > 0 || bites > 1); low--) {
        solve(low, fenced, count, all);
      }
    }
    exchange.send(BlockExchange.EVERYONE, message);
    IntStream.range(0, squares).forEach(this::report);
  }

  private void solve(int low, InnerSquare[] fenced, int count, InnerSquare[] all) {
    for (int i = 0; i < count; i++) {
      InnerSquare inner = fenced[i];
      if (((firstTaken | low) & (inner.exits | inner.bit)) == inner.exits) {
        settle(inner, low);
      }
    }
    for (int toCome = 1; toCome < bites; toCome++) {
      for (InnerSquare inner : all) {
        tell(inner, toCome, low, inner.scores[toCome][low] & 0xff);
      }
    }
  }

  private byte[] writable(InnerSquare inner, int toCome) {
    if (inner.scores[toCome] == zeros) {
      inner.scores[toCome] = new byte[zeros.length];
    }
    return inner.scores[toCome];
  }

  /** The angel's turn, with no free exit in reach. */
  private void settle(InnerSquare inner, int low) {
    long taken = firstTaken | low;
    int best = TRAPPED + 2;
    for (InnerSquare next : inner.neighbours) {
      if ((taken & next.bit) == 0) {
        best = Math.min(best, next.scores[bites][low] & 0xff);
        if (best < LEAST_TRAP && trapsOnly) {
          return;
        }
      }
    }
    // A flight and a turn of the devil's are two plies.
    int score = best < LEAST_TRAP ? best + 2 : best - 2;
    boolean nothingToEat = Long.bitCount(taken) == squares - 1;
    for (int toCome = 0; toCome <= (nothingToEat ? bites : 0); toCome++) {
      writable(inner, toCome)[low] = (byte) score;
    }
    tell(inner, 0, low, score);
  }

  /** Offers a final score to each position that is one bite before it. */
  private void tell(InnerSquare inner, int toCome, int low, int score) {
    if (score == 0) {
      return;
    }
    byte[] before = writable(inner, toCome + 1);
    for (int bitten = low; bitten != 0; bitten &= bitten - 1) {
      offer(before, low ^ Integer.lowestOneBit(bitten), score);
    }
    message.add((long) low << 32 | (long) inner.square << 16 | (long) toCome << 8 | score);
  }

  private void receive(LongBuffer scores) {
    while (scores.hasRemaining()) {
      long word = scores.get();
      InnerSquare inner = Objects.requireNonNull(bySquare[(int) (word >>> 16) & 0xff]);
      int toCome = (int) (word >>> 8) & 0xff;
      offer(writable(inner, toCome + 1), (int) (word >>> 32), (int) word & 0xff);
    }
  }

  private static void offer(byte[] scores, int low, int score) {
    scores[low] = (byte) Math.max(scores[low] & 0xff, score);
  }

  private void report(int square) {
    InnerSquare inner = bySquare[square];
    if ((firstTaken >>> square & 1) != 0 || (inner == null && trapsOnly)) {
      return;
    }
    if (inner == null) {
      reportExit(square);
    } else {
      report(inner);
    }
  }

  private void reportExit(int square) {
    for (long taken = firstTaken; taken < firstTaken + (1 << lowBits); taken++) {
      if ((taken >>> square & 1) == 0) {
        rows.add(square, taken, AngelRules.ANGEL, AngelRules.ANGEL, 1);
        rows.add(square, taken, AngelRules.DEVIL, AngelRules.ANGEL, 2);
      }
    }
  }

  private void report(InnerSquare inner) {
    int square = inner.square;
    byte[] angel = inner.scores[0];
    byte[] devil = inner.scores[bites];
    for (int first = 0; first < angel.length; first += CHUNK) {
      int end = Math.min(first + CHUNK, angel.length);
      boolean noRows =
          trapsOnly
              && Arrays.equals(angel, first, end, zeros, first, end)
              && Arrays.equals(devil, first, end, zeros, first, end);
      for (int low = first; low < end && !noRows; low++) {
        if (((angel[low] | devil[low]) != 0 || !trapsOnly) && (low & inner.bit) == 0) {
          report(square, low, AngelRules.ANGEL, angel[low] & 0xff);
          report(square, low, AngelRules.DEVIL, devil[low] & 0xff);
        }
      }
    }
  }

  private void report(int square, int low, int mover, int score) {
    boolean trapped = score >= LEAST_TRAP;
    int plies = trapped ? TRAPPED - score : QUICKEST_ESCAPE + score;
    rows.add(
        square,
        firstTaken | low,
        mover,
        trapped ? AngelRules.DEVIL : AngelRules.ANGEL,
        mover == AngelRules.DEVIL ? plies + 1 : plies);
  }
}
