package dev.nimbus.family.rulefile.rules;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.Differences;
import dev.nimbus.engine.linear.Piece;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Weighted sums of the heaps, of which every move lowers the first that it changes. So play ends.
 * Mostly one sum is enough.
 */
record Rank(List<long[]> sums) implements Serializable {
  /** Symmetric heaps get one weight, so that a sorted table can use the rank too. */
  static Optional<Rank> find(List<Piece> pieces, Polyhedron hull, int heaps, int[] symmetric) {
    List<int[]> groups = new ArrayList<>(symmetric.length == 0 ? List.of() : List.of(symmetric));
    IntStream.range(0, heaps)
        .filter(heap -> !ArrayUtils.contains(symmetric, heap))
        .forEach(heap -> groups.add(new int[] {heap}));
    // A sum may count a heap against itself only if that cannot grow for ever.
    BitSet bounded = new BitSet();
    IntStream.range(0, heaps)
        .filter(heap -> hull.greatest(Linear.variable(heap)).isPresent())
        .forEach(bounded::set);
    long[] tokens = LongStream.generate(() -> 1).limit(heaps).toArray();
    List<long[]> sums = new ArrayList<>();
    for (Differences rest = Differences.of(heaps, pieces); sums.size() < heaps; ) {
      Differences moves = rest;
      Optional<long[]> last =
          Optional.of(tokens)
              .filter(sum -> moves.lower(sum, 1))
              .or(() -> moves.first(groups, bounded::get, sum -> moves.lower(sum, 1)));
      if (last.isPresent()) {
        sums.add(last.get());
        return Optional.of(new Rank(sums));
      }
      Differences again = moves.afresh();
      long[] next =
          again
              .first(groups, bounded::get, sum -> again.lower(sum, 0) && again.mayLower(sum))
              .orElse(null);
      if (next == null) {
        break;
      }
      sums.add(next);
      rest = moves.keeping(next);
    }
    return Optional.empty();
  }

  /** Whether it is the number of tokens. */
  boolean countsTokens() {
    return sums.size() == 1 && LongStream.of(sums.get(0)).allMatch(weight -> weight == 1);
  }

  /** Several sums share the bits of one number. It throws if one does not fit. */
  long of(long[] position) {
    int bits = (Long.SIZE - 1) / sums.size();
    long rank = 0;
    for (int level = 0; level < sums.size(); level++) {
      long sum = 0;
      for (int heap = 0; heap < position.length; heap++) {
        sum = Math.addExact(sum, Math.multiplyExact(sums.get(level)[heap], position[heap]));
      }
      if (sums.size() > 1 && Math.abs(sum) >> (bits - 1) != 0) {
        throw new ArithmeticException();
      }
      rank = (rank << bits) + sum;
    }
    return rank;
  }
}
