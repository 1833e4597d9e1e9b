package dev.nimbus.family.heaps.space;

import dev.nimbus.core.space.Tuples;
import dev.nimbus.game.Move;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What can be told of a list of moves alone. */
public final class Moves {
  private Moves() {}

  /** Whether reordering the heaps turns each move into one of the list. */
  public static boolean areSymmetric(List<Move> moves) {
    Set<Move> known =
        new TreeSet<>(
            Comparator.comparing(Move::kind)
                .thenComparing(Move::amounts, Arrays::compare)
                .thenComparing(Move::direction, Arrays::compare));
    known.addAll(moves);
    // Swaps of neighbours generate every reordering.
    return moves.stream()
        .allMatch(
            move ->
                IntStream.range(1, move.amounts().length)
                    .allMatch(heap -> known.contains(swapped(move, heap))));
  }

  private static Move swapped(Move move, int heap) {
    return new Move(move.kind(), swapped(move.amounts(), heap), swapped(move.direction(), heap));
  }

  /** With this heap and the one before it changing places. */
  public static long[] swapped(long[] vector, int heap) {
    long[] other = vector.clone();
    LongArrays.swap(other, heap - 1, heap);
    return other;
  }

  /**
   * How many positions from {@code origin} on, along the last axis, are terminal. Misere play
   * treats those differently.
   */
  public static long terminalsFrom(Move[] moves, long[] origin) {
    int last = origin.length - 1;
    long start = origin[last];
    long count = Long.MAX_VALUE;
    // A move that fits stays possible along the row, so terminal positions come first.
    origin[last] = Long.MAX_VALUE;
    for (int i = 0; i < moves.length && count > 0; i++) {
      if (moves[i].fits(origin)) {
        count = Math.min(count, moves[i].amounts()[last] - start);
      }
    }
    origin[last] = start;
    return Math.max(count, 0);
  }

  /** As a spec, unless there is no move, or a box of several heaps. */
  public static Optional<String> spec(List<Move> moves) {
    if (moves.isEmpty()
        || moves.stream()
            .anyMatch(
                move -> move.kind() == Move.Kind.BOX && LongStream.of(move.amounts()).sum() > 1)) {
      return Optional.empty();
    }
    return Optional.of(
        moves.stream()
            .map(
                move ->
                    Tuples.format(move.amounts())
                        + (move.kind() == Move.Kind.STEP
                            ? ""
                            : move.isOffset() ? "@" + Tuples.format(move.direction()) : "+"))
            .collect(Collectors.joining("/", "moves:", "")));
  }
}
