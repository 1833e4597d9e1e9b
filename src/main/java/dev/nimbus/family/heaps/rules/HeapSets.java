package dev.nimbus.family.heaps.rules;

import dev.nimbus.game.Move;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Declares one move for each set of heaps in a family. */
final class HeapSets {
  /** Past this many, keeping state for each move costs more than listing the options. */
  private static final int MOST_MOVES = 4096;

  private HeapSets() {}

  /** A move for each set of {@code fewest} to {@code most} heaps, or none if there are too many. */
  static List<Move> ofSizes(Move.Kind kind, int heaps, int fewest, int most) {
    return matching(kind, heaps, fewest, most, set -> true);
  }

  /** The same, within a family of sets (as bit masks) that holds every subset of its members. */
  static List<Move> matching(
      Move.Kind kind, int heaps, int fewest, int most, LongPredicate family) {
    List<Long> sets = List.of(0L);
    for (int heap = 0; heap < heaps; heap++) {
      long bit = 1L << heap;
      int later = heaps - 1 - heap;
      sets =
          sets.stream()
              .flatMap(set -> Stream.of(set, set | bit))
              .filter(set -> Long.bitCount(set) <= most && Long.bitCount(set) + later >= fewest)
              .filter(family::test)
              .toList();
      if (sets.size() > MOST_MOVES) {
        return List.of();
      }
    }
    return sets.stream()
        .map(
            set -> new Move(kind, IntStream.range(0, heaps).mapToLong(i -> set >> i & 1).toArray()))
        .toList();
  }
}
