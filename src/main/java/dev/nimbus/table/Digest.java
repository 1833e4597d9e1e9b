package dev.nimbus.table;

import static dev.nimbus.space.SplitMix.mix;

import dev.nimbus.graph.Ids;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The sum of a hash of each row, so no order or grouping changes it. See docs/tables.md. */
final class Digest {
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  private final long[] factors;
  private long sum;

  /** For rows of this many position columns, and up to two values. */
  Digest(int keys) {
    factors = LongStream.rangeClosed(1, keys + 2).map(n -> mix(GOLDEN * n) | 1).toArray();
  }

  void add(long[] position) {
    sum += mix(combine(position));
  }

  /** Adds rows as {@link Results#values} describes them. */
  void add(long[] origin, int from, int to, long[] grundy, long @Nullable [] remoteness) {
    long step = factors[origin.length - 1];
    long grundyFactor = factors[origin.length];
    long remotenessFactor = factors[origin.length + 1];
    long position = combine(origin) + from * step;
    long total = 0;
    for (int i = from; i < to; i++, position += step) {
      long values =
          grundy[i] * grundyFactor + (remoteness == null ? 0 : remoteness[i] * remotenessFactor);
      total += mix(position + values);
    }
    sum += total;
  }

  /**
   * Adds the rows of a duel to this digest, and those that the side to move loses to another. A
   * side counts as the key of its name.
   */
  void add(long[][] columns, int rows, long[] sideKeys, @Nullable Digest losses) {
    int side = columns.length - 3;
    long total = 0;
    long lost = 0;
    for (int row = 0; row < rows; row++) {
      long mover = columns[side][row];
      long winner = columns[side + 1][row];
      long position = GOLDEN + sideKeys[(int) mover] * factors[side];
      for (int column = 0; column < side; column++) {
        position += columns[column][row] * factors[column];
      }
      total +=
          mix(
              position
                  + sideKeys[(int) winner] * factors[side + 1]
                  + columns[side + 2][row] * factors[side + 2]);
      lost += losses == null ? 0 : mix(position) & -(mover ^ winner);
    }
    sum += total;
    if (losses != null) {
      losses.sum += lost;
    }
  }

  private long combine(long[] position) {
    long combined = GOLDEN;
    for (int column = 0; column < position.length; column++) {
      combined += position[column] * factors[column];
    }
    return combined;
  }

  /** The digest of some rows, by their columns. A text counts as its key. */
  static String of(List<Ids> cells) {
    Digest digest = new Digest(cells.size());
    long[][] columns = cells.stream().map(Ids::keys).toArray(long[][]::new);
    for (int row = 0; row < cells.get(0).size(); row++) {
      long combined = GOLDEN;
      for (int column = 0; column < columns.length; column++) {
        combined += columns[column][row] * digest.factors[column];
      }
      digest.sum += mix(combined);
    }
    return digest.hex();
  }

  String hex() {
    return HexFormat.of().toHexDigits(sum);
  }

  static String sum(String a, String b) {
    return HexFormat.of()
        .toHexDigits(HexFormat.fromHexDigitsToLong(a) + HexFormat.fromHexDigitsToLong(b));
  }
}
