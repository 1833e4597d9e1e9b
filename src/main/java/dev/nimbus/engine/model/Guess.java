package dev.nimbus.engine.model;

import dev.nimbus.core.space.Space;
import dev.nimbus.table.format.TableSpec;
import java.util.stream.LongStream;

/**
 * What a table is likely to hold, as far as the declared rules tell.
 *
 * @param meanOptions of a position in the middle of the space
 * @param greatestValue a value is at most the number of options, and the number of moves left
 * @param losingShare of the positions, those that are P-positions
 * @param shapeBits what the position columns add to a row
 */
public record Guess(
    double meanOptions,
    double greatestValue,
    double longestPlay,
    double losingShare,
    double shapeBits) {
  /** The options of a position, in a game that declares nothing. */
  public static final double UNKNOWN_OPTIONS = 16;

  public static Guess of(Space space) {
    return lasting((double) LongStream.of(space.box().high()).sum());
  }

  public static Guess lasting(double longestPlay) {
    return new Guess(UNKNOWN_OPTIONS, Math.min(longestPlay, UNKNOWN_OPTIONS), longestPlay, 0.4, 0);
  }

  /** For a game whose options are known. P-positions are the rarer, the higher values can go. */
  public Guess withOptions(double mean, double most, double bits) {
    double greatest = Math.min(longestPlay, most);
    return new Guess(mean, greatest, longestPlay, 1 / (2 + greatest / 2), bits);
  }

  /** Takes values to be chaotic. Regular ones, such as Nim's, compress to far less. */
  public double bytesAPosition(TableSpec spec) {
    double bits = losingShare * (2 + shapeBits + log2(1 / losingShare));
    bits += spec.goal().pOnly() ? 0 : 1 + shapeBits / 2 + log2(greatestValue + 1);
    return (bits + (spec.goal().remoteness() ? log2(longestPlay + 1) : 0)) / Byte.SIZE;
  }

  public static double log2(double x) {
    return Math.log(x) / Math.log(2);
  }
}
