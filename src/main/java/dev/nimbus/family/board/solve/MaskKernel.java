package dev.nimbus.family.board.solve;

import dev.nimbus.core.Values;
import dev.nimbus.engine.exchange.Bytes;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.family.board.space.BoardSpace;
import dev.nimbus.game.BoardGame;
import dev.nimbus.table.format.Results;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Solves a block of a board by applying each placement to many positions at once. Values and
 * remoteness are below 64, so each is a byte, and the set of those of a position's options is one
 * word.
 */
public final class MaskKernel {
  /** A placement is tested once for a chunk of positions, which differ in so many squares. */
  private static final int CHUNK_BITS = 8;

  private static final long EVEN = 0x5555555555555555L;

  /** A placement within this block's low squares, and the values of the block that it leads to. */
  private record Step(int from, int to, int needs, int takes, byte[] values) {}

  private final Problem problem;
  private final BoardSpace board;
  private final BlockExchange exchange;
  private final Results results;
  private final long firstTaken;
  private final int lowBits;
  private final int chunk;
  private final int places;

  /** For each place of the piece, by the low squares: all values, and then all remoteness. */
  private final byte[] own;

  private final Step[] steps;
  private final Step[] inChunk;
  private final long[] seen;

  public MaskKernel(Plan plan, long id, BlockExchange exchange, Results results) {
    this.exchange = exchange;
    this.results = results;
    problem = plan.problem();
    board = (BoardSpace) problem.space();
    lowBits = board.tiling(plan.shape()).lowBits();
    firstTaken = id << lowBits;
    chunk = 1 << Math.min(lowBits, CHUNK_BITS);
    places = board.places();
    own = new byte[(problem.remoteness() ? 2 : 1) * (places << lowBits)];
    seen = new long[places * chunk];
    Map<Long, byte[]> blocks = new HashMap<>(Map.of(id, own));
    int low = (1 << lowBits) - 1;
    steps =
        ((BoardGame) problem.game())
            .placements().stream()
                .filter(move -> (move.needs() & firstTaken) == 0)
                .map(
                    move ->
                        new Step(
                            Math.max(move.from(), 0) * chunk,
                            Math.max(move.to(), 0) << lowBits,
                            (int) move.needs() & low,
                            (int) move.takes() & low,
                            blocks.computeIfAbsent(
                                id | move.takes() >>> lowBits,
                                from -> Bytes.of(exchange.published(from)))))
                .toArray(Step[]::new);
    inChunk = new Step[steps.length];
  }

  public void solve() {
    for (int base = 0; base < own.length; base += places << lowBits) {
      for (int first = (1 << lowBits) - chunk; first >= 0; first -= chunk) {
        conclude(base, first, gather(base, first));
      }
    }
    exchange.send(BlockExchange.EVERYONE, Bytes.toWords(own));
    for (int place = 0; place < places; place++) {
      report(place);
    }
  }

  /** Sees the options in finished chunks, and counts the steps that stay in this one. */
  private int gather(int base, int first) {
    int staying = 0;
    for (Step step : steps) {
      if ((first & step.needs) != 0) {
        continue;
      }
      int target = first | (step.takes & -chunk);
      if (step.values == own && target == first) {
        inChunk[staying++] = step;
      } else {
        gather(step, base + step.to + target);
      }
    }
    return staying;
  }

  private void gather(Step step, int target) {
    byte[] values = step.values;
    int from = step.from;
    int takes = step.takes & (chunk - 1);
    int free = ~step.needs & (chunk - 1);
    if (takes == 0 && free == chunk - 1) {
      for (int i = 0; i < chunk; i++) {
        seen[from + i] |= 1L << values[target + i];
      }
      return;
    }
    int i = free;
    do {
      seen[from + i] |= 1L << values[target + (i | takes)];
      i = (i - 1) & free;
    } while (i != free);
  }

  private void conclude(int base, int first, int staying) {
    for (int i = chunk - 1; i >= 0; i--) {
      for (int k = 0; k < staying; k++) {
        Step step = inChunk[k];
        if ((i & step.needs) == 0) {
          seen[step.from + i] |= 1L << own[base + step.to + (first | i | step.takes)];
        }
      }
      for (int place = 0; place < places; place++) {
        long options = seen[place * chunk + i];
        own[base + (place << lowBits) + first + i] =
            (byte) (base == 0 ? grundy(options) : remoteness(options));
      }
    }
    Arrays.fill(seen, 0);
  }

  private int grundy(long options) {
    return options == 0 && problem.misere() ? 1 : Long.numberOfTrailingZeros(~options);
  }

  /** The loser has an even number of moves left in normal play, and an odd one in misere play. */
  private int remoteness(long options) {
    long losing = options & (problem.misere() ? ~EVEN : EVEN);
    return losing == 0
        ? Long.SIZE - Long.numberOfLeadingZeros(options)
        : Long.numberOfTrailingZeros(losing) + 1;
  }

  /** Gives out the runs of positions in which the piece's square is free. */
  private void report(int place) {
    long piece = board.hasPiece() ? 1L << place : 0;
    int run = 1 << Math.min(Math.min(lowBits, 12), Long.numberOfTrailingZeros(piece));
    Values values = Values.of(problem.goal(), run);
    long[] origin = board.position(place, 0);
    for (int first = 0; first < 1 << lowBits; first += run) {
      if (((firstTaken + first) & piece) == 0) {
        for (int column = 0; column < values.width(); column++) {
          widen(((column * places + place) << lowBits) + first, values.column(column));
        }
        origin[origin.length - 1] = firstTaken + first;
        results.values(origin, 0, run, values);
      }
    }
  }

  private void widen(int from, long[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = own[from + i];
    }
  }
}
