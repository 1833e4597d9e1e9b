package dev.nimbus.engine.prefix;

import dev.nimbus.core.Measure;
import dev.nimbus.core.space.MonotoneTuples;
import dev.nimbus.core.space.RankBands;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.prefix.walk.Entries;
import dev.nimbus.engine.prefix.walk.PrefixMoves;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * How a table is cut into groups, and what is held of each position. It follows from the problem
 * alone, so every process and every resume has the same.
 *
 * @param depth the columns of a group's prefix
 */
record PrefixLayout(Problem problem, PrefixMoves moves, int depth, MonotoneTuples tuples) {
  /** The largest group has at most so many positions, and at most this share of them all. */
  private static final long LARGEST_GROUP = 1 << 21;

  private static final int FEWEST_GROUPS = 32;

  /** Shorter prefixes hand more options on. With one column, a level would be a single group. */
  static PrefixLayout of(Problem problem, PrefixMoves moves) {
    long[] high = problem.space().box().high();
    MonotoneTuples dense = new MonotoneTuples(high, moves.ascends());
    int depth = 2;
    while (depth < high.length - 1
        && dense.span(depth) > Math.min(LARGEST_GROUP, dense.size() / FEWEST_GROUPS)) {
      depth++;
    }
    return new PrefixLayout(
        problem, moves, depth, new MonotoneTuples(high, moves.ascends(), depth));
  }

  /** One for each pass. */
  List<Measure> measures() {
    return problem.pOnly()
        ? List.of(Measure.OUTCOME)
        : problem.remoteness()
            ? List.of(Measure.GRUNDY, Measure.REMOTENESS)
            : List.of(Measure.GRUNDY);
  }

  /** Each move takes a token, and no value exceeds the longest play by more than 1. */
  long largest(Measure measure) {
    return measure == Measure.OUTCOME
        ? 1
        : Math.max(2, LongStream.of(problem.space().box().high()).sum() + 1);
  }

  double entryBytes() {
    return measures().stream()
        .mapToDouble(measure -> Entries.bytes((double) tuples.size(), largest(measure)))
        .sum();
  }

  /** The most that one thread's slots take. */
  double slotBytes() {
    double slots = IntStream.range(depth, tuples.columns()).mapToDouble(tuples::span).sum();
    return measures().stream()
        .mapToDouble(measure -> slots * (largest(measure) / Byte.SIZE + 4 * Long.BYTES))
        .sum();
  }

  int[] levels(int band, RankBands bands) {
    long levels = LongStream.of(problem.space().box().high()).limit(depth).sum() + 1;
    return IntStream.range(
            (int) (band * levels / bands.bands()), (int) ((band + 1) * levels / bands.bands()))
        .toArray();
  }

  /** The prefixes that have this sum. */
  List<int[]> groups(int level) {
    List<int[]> groups = new ArrayList<>();
    collect(new int[depth], 0, level, groups);
    // A large group that began last would keep the other cores waiting.
    groups.sort(
        Comparator.comparingInt(
            prefix -> moves.ascends() ? prefix[depth - 1] : -prefix[depth - 1]));
    return groups;
  }

  private void collect(int[] prefix, int column, int sum, List<int[]> groups) {
    int left = depth - column;
    if (left == 0) {
      groups.add(prefix.clone());
      return;
    }
    long later = (left - 1) * problem.space().box().high()[depth - 1];
    int least = moves.ascends() ? (int) Math.max(0, sum - later) : (sum + left - 1) / left;
    int most = moves.ascends() ? sum / left : sum;
    for (int number = Math.min(most, tuples.most(prefix, column));
        number >= Math.max(least, tuples.least(prefix, column));
        number--) {
      prefix[column] = number;
      collect(prefix, column + 1, sum - number, groups);
    }
  }
}
