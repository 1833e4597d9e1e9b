package dev.nimbus.engine.plain;

import dev.nimbus.core.space.Numbering;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.game.Game;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Finds the positions of a band of ranks. It keeps the least and the greatest rank of each segment
 * of ordinals, so that few segments are looked at for more than a band or two.
 */
final class RankIndex {
  private static final int SEGMENT = 256;
  private static final int SAMPLES_A_BAND = 64;

  /** The greatest rank of each band. */
  private long[] ends = {};

  private long[] least = {};
  private long[] greatest = {};

  /** The positions of a band in the order of their ordinals, and their ranks. */
  record Band(LongArrayList ordinals, LongArrayList ranks) {}

  Band band(Problem problem, int bands, int band) {
    Numbering numbering = problem.space().numbering().orElseThrow();
    long[] position = new long[problem.space().box().axes()];
    prepare(problem, bands, numbering, position);
    Band found = new Band(new LongArrayList(), new LongArrayList());
    for (int segment = 0; segment < least.length; segment++) {
      if (least[segment] > ends[band]
          || !isPast(band - 1, Math.min(greatest[segment], ends[band]))) {
        continue;
      }
      long end = Math.min(numbering.ordinals(), (segment + 1L) * SEGMENT);
      for (long ordinal = (long) segment * SEGMENT; ordinal < end; ordinal++) {
        if (numbering.positionAt(ordinal, position)) {
          keepIfWithin(band, ordinal, problem.game().rank(position), found);
        }
      }
    }
    return found;
  }

  private void keepIfWithin(int band, long ordinal, long rank, Band found) {
    if (rank <= ends[band] && isPast(band - 1, rank)) {
      found.ordinals.add(ordinal);
      found.ranks.add(rank);
    }
  }

  private boolean isPast(int band, long rank) {
    return band < 0 || rank > ends[band];
  }

  /** The bands are quantiles of a seeded sample, so every process and every resume has the same. */
  private synchronized void prepare(
      Problem problem, int bands, Numbering numbering, long[] position) {
    if (ends.length > 0) {
      return;
    }
    Game game = problem.game();
    least = new long[Math.toIntExact((numbering.ordinals() + SEGMENT - 1) / SEGMENT)];
    greatest = new long[least.length];
    Arrays.fill(least, Long.MAX_VALUE);
    Arrays.fill(greatest, Long.MIN_VALUE);
    for (long ordinal = 0; ordinal < numbering.ordinals(); ordinal++) {
      if (numbering.positionAt(ordinal, position)) {
        int segment = (int) (ordinal / SEGMENT);
        long rank = game.rank(position);
        least[segment] = Math.min(least[segment], rank);
        greatest[segment] = Math.max(greatest[segment], rank);
      }
    }
    // The algorithm of Random is fixed, whatever the version of Java.
    Random random = new Random(1);
    long[] sample = new long[bands * SAMPLES_A_BAND];
    for (int drawn = 0; drawn < sample.length; ) {
      if (numbering.positionAt((long) (random.nextDouble() * numbering.ordinals()), position)) {
        sample[drawn++] = game.rank(position);
      }
    }
    Arrays.sort(sample);
    ends =
        IntStream.rangeClosed(1, bands)
            .mapToLong(band -> band == bands ? Long.MAX_VALUE : sample[band * SAMPLES_A_BAND])
            .toArray();
  }
}
