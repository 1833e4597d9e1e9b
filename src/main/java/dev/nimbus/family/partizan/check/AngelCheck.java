package dev.nimbus.family.partizan.check;

import dev.nimbus.engine.exchange.Bytes;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.family.partizan.rules.AngelRules;
import dev.nimbus.family.partizan.winners.WinnerRows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Derives each position of a block of an Angel game from every flight and every bite. */
public final class AngelCheck {
  /** A score is n for a loss of the angel's in n plies, and this less n for a win. */
  private static final int ESCAPED = 255;

  private static final int DRAW = 128;

  private final AngelRules game;
  private final long id;
  private final BlockExchange exchange;
  private final boolean keepsEscapes;
  private final int squares;
  private final int bites;
  private final int lowBits;
  private final int[][] reach;

  /** The place of each square among those that are no exit, or -1. */
  private final int[] plane;

  private final int planes;

  /** By the devil's bites to come before the angel moves, the plane, and the low squares. */
  private final byte[] own;

  /** The same, of the block that a bite of each square leads to. */
  private final byte[][] bitten;

  public AngelCheck(Plan plan, long id, BlockExchange exchange) {
    this.id = id;
    this.exchange = exchange;
    game = (AngelRules) plan.problem().game();
    keepsEscapes = WinnerRows.keepsWinsOf(plan.problem(), AngelRules.ANGEL);
    squares = game.rows() * game.columns();
    bites = Math.min(game.bites(), squares);
    lowBits = Long.numberOfTrailingZeros(plan.shape()[1]);
    reach = IntStream.range(0, squares).mapToObj(game::reach).toArray(int[][]::new);
    List<Integer> inner =
        IntStream.range(0, squares).filter(at -> !game.isExit(at)).boxed().toList();
    plane = IntStream.range(0, squares).map(inner::indexOf).toArray();
    planes = inner.size();
    own = new byte[((bites + 1) * planes) << lowBits];
    bitten = new byte[squares][];
    Arrays.setAll(
        bitten,
        square -> {
          long block = id | 1L << square >>> lowBits;
          return block == id ? own : Bytes.of(exchange.published(block));
        });
  }

  public void run(WinnerRows expected) {
    long first = id << lowBits;
    long inner =
        IntStream.range(0, squares).filter(at -> plane[at] >= 0).mapToLong(at -> 1L << at).sum();
    for (long taken = first + (1 << lowBits) - 1; taken >= first; taken--) {
      for (long rest = inner & ~taken; rest != 0; rest &= rest - 1) {
        bite(Long.numberOfTrailingZeros(rest), taken);
      }
      for (long rest = inner & ~taken; rest != 0; rest &= rest - 1) {
        fly(Long.numberOfTrailingZeros(rest), taken);
      }
    }
    exchange.send(
        BlockExchange.EVERYONE, Bytes.toWords(Arrays.copyOf(own, (bites * planes) << lowBits)));
    for (int square = 0; square < squares; square++) {
      for (long taken = first;
          (keepsEscapes || plane[square] >= 0) && taken < first + (1 << lowBits);
          taken++) {
        if ((taken >>> square & 1) == 0) {
          expect(expected, square, taken, AngelRules.ANGEL, score(0, square, taken));
          expect(expected, square, taken, AngelRules.DEVIL, later(score(bites, square, taken)));
        }
      }
    }
  }

  private int index(int toCome, int square, long taken) {
    return ((toCome * planes + plane[square]) << lowBits) + (int) (taken & ((1 << lowBits) - 1));
  }

  private int score(int toCome, int square, long taken) {
    return plane[square] < 0 ? ESCAPED - 1 : own[index(toCome, square, taken)] & 0xff;
  }

  private static int later(int score) {
    return score > DRAW ? score - 1 : score + 1;
  }

  private void bite(int square, long taken) {
    long edible = ~(taken | 1L << square) & ((1L << squares) - 1);
    for (int toCome = 1; toCome <= bites; toCome++) {
      // With nothing to eat he passes, to an angel that has no move.
      int best = edible == 0 ? 0 : ESCAPED;
      int next = index(toCome - 1, square, taken);
      for (long rest = edible; rest != 0; rest &= rest - 1) {
        int low = (int) (Long.lowestOneBit(rest) & ((1 << lowBits) - 1));
        best = Math.min(best, bitten[Long.numberOfTrailingZeros(rest)][next | low] & 0xff);
      }
      own[index(toCome, square, taken)] = (byte) best;
    }
  }

  private void fly(int square, long taken) {
    int best = -1;
    for (int target : reach[square]) {
      if ((taken >>> target & 1) == 0) {
        best = Math.max(best, later(score(bites, target, taken)));
      }
    }
    own[index(0, square, taken)] = (byte) later(best);
  }

  private static void expect(WinnerRows expected, int square, long taken, int mover, int score) {
    boolean escapes = score > DRAW;
    expected.add(
        square,
        taken,
        mover,
        escapes ? AngelRules.ANGEL : AngelRules.DEVIL,
        escapes ? ESCAPED - score : score);
  }
}
