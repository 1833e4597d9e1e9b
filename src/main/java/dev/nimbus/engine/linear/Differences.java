package dev.nimbus.engine.linear;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * What moves take from the heaps, for finding weighted sums of heaps that they lower. Weights are
 * tried from the smallest, and each move that refutes some is kept to rule out others at once.
 */
public final class Differences {
  private static final int MOST_WEIGHTS = 1 << 17;
  private static final int MOST_QUESTIONS = 256;

  private final int heaps;
  private final List<Difference> all;
  private final List<long[]> examples = new ArrayList<>();
  private int questions;

  private record Difference(Polyhedron points, List<Linear> taken) {
    Linear of(long[] weights) {
      return new Linear(weights, 0).substitute(taken);
    }
  }

  private Differences(int heaps, List<Difference> all) {
    this.heaps = heaps;
    this.all = all;
  }

  public static Differences of(int heaps, List<Piece> pieces) {
    List<Difference> all = new ArrayList<>();
    for (Piece piece : pieces) {
      piece.parts().forEach(part -> all.add(new Difference(piece.points(), piece.taken(part))));
    }
    return new Differences(heaps, all);
  }

  /** The same moves, for a new search. */
  public Differences afresh() {
    return new Differences(heaps, all);
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  public boolean mayGrow(int heap) {
    return !all.stream().allMatch(each -> each.points.implies(each.taken.get(heap)));
  }

  /** The most that a move takes from a heap. */
  public long reach(int heap) {
    return all.stream()
        .mapToLong(each -> each.points.greatest(each.taken.get(heap)).orElse(Long.MAX_VALUE))
        .reduce(0, Math::max);
  }

  /** The moves that leave the weighted sum as it is. */
  public Differences keeping(long[] weights) {
    return new Differences(
        heaps,
        all.stream()
            .map(each -> new Difference(each.points.andZero(each.of(weights)), each.taken))
            .filter(each -> !each.points.isEmpty())
            .toList());
  }

  /** Whether some move may lower the weighted sum. */
  public boolean mayLower(long[] weights) {
    return !all.stream().allMatch(each -> each.points.implies(each.of(weights).times(-1)));
  }

  /** Whether every move is shown to lower the weighted sum by at least so much. */
  public boolean lower(long[] weights, long least) {
    Linear sum = new Linear(weights, 0);
    for (long[] taken : examples) {
      if (sum.along(taken) < least) {
        return false;
      }
    }
    if (questions++ > MOST_QUESTIONS) {
      return false;
    }
    for (Difference each : all) {
      Polyhedron failing = each.points.and(each.of(weights).plus(-least).opposite());
      if (!failing.isEmpty()) {
        LoopNest.of(failing).firstPoint().ifPresent(point -> keep(each, point));
        return false;
      }
    }
    return true;
  }

  private void keep(Difference move, long[] point) {
    int width = move.taken.stream().mapToInt(Linear::width).reduce(point.length, Math::max);
    long[] whole = Arrays.copyOf(point, width);
    examples.add(move.taken.stream().mapToLong(heap -> heap.at(whole)).toArray());
  }

  /**
   * The first weights that pass a test, by the sum of their sizes.
   *
   * @param groups the heaps of a group share a weight, and heaps in no group have none
   * @param signed whether a heap's weight may be negative
   */
  public Optional<long[]> first(List<int[]> groups, IntPredicate signed, Predicate<long[]> test) {
    Weights search = new Weights(groups, signed, test, new long[heaps], new int[] {MOST_WEIGHTS});
    for (int size = 1;
        search.left[0] > 0 && size <= (groups.size() > 1 ? MOST_WEIGHTS : 1);
        size++) {
      if (search.share(0, size)) {
        return Optional.of(search.weights);
      }
    }
    return Optional.empty();
  }

  private record Weights(
      List<int[]> groups, IntPredicate signed, Predicate<long[]> test, long[] weights, int[] left) {
    boolean share(int group, int size) {
      if (group == groups.size()) {
        return left[0]-- > 0 && size == 0 && test.test(weights);
      }
      int least = group == groups.size() - 1 ? size : 0;
      for (int own = size; own >= least && left[0] > 0; own--) {
        if (tries(group, own, size - own)
            || (own > 0 && signed.test(groups.get(group)[0]) && tries(group, -own, size - own))) {
          return true;
        }
      }
      return false;
    }

    private boolean tries(int group, int weight, int rest) {
      for (int heap : groups.get(group)) {
        weights[heap] = weight;
      }
      return share(group + 1, rest);
    }
  }
}
