package dev.nimbus.family.heaps.sorted;

import dev.nimbus.core.space.MonotoneTuples;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.prefix.walk.PrefixMoves;
import dev.nimbus.family.heaps.space.Moves;
import dev.nimbus.game.Move;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The moves of a symmetric game on sorted heaps, if each takes one token from each of several
 * heaps, or else any amount from every heap of a set.
 *
 * @param steps the sets of the first kind, with a bit for each heap
 * @param boxes those of the second
 */
public record SortedMoves(int heaps, long[] steps, long[] boxes) implements PrefixMoves {
  /** Nothing, if some move is of another kind. */
  public static Optional<PrefixMoves> of(List<Move> moves) {
    if (moves.isEmpty()
        || !moves.stream().allMatch(SortedMoves::suits)
        || !Moves.areSymmetric(moves)) {
      return Optional.empty();
    }
    return Optional.of(
        new SortedMoves(moves.get(0).amounts().length, sets(moves, true), sets(moves, false)));
  }

  private static boolean suits(Move move) {
    long tokens = LongStream.of(move.amounts()).sum();
    return switch (move.kind()) {
      case RAY -> !move.isOffset() && tokens == 1;
      case STEP -> tokens > 1 && LongStream.of(move.amounts()).allMatch(amount -> amount <= 1);
      case BOX -> true;
    };
  }

  private static long[] sets(List<Move> moves, boolean ofSteps) {
    return moves.stream()
        .filter(move -> (move.kind() == Move.Kind.STEP) == ofSteps)
        .mapToLong(
            move ->
                IntStream.range(0, move.amounts().length)
                    .mapToLong(heap -> move.amounts()[heap] << heap)
                    .sum())
        .distinct()
        .toArray();
  }

  @Override
  public boolean ascends() {
    return true;
  }

  @Override
  public Work work(Problem problem, int depth) {
    double largest = (double) problem.space().box().largest();
    double row = 1 + largest / heaps;
    double listed = 2 * (steps.length + 5) / row + (boxes.length > 0 ? 2 : 0);
    double read = steps.length;
    double terms = 0;
    for (long box : boxes) {
      int last = Long.SIZE - 1 - Long.numberOfLeadingZeros(box);
      double options = 1;
      for (int heap = 0; heap <= last; heap++) {
        options *= (box >>> heap & 1) == 0 ? 1 : largest * (heap + 1) / (heaps + 1);
      }
      read += last < depth ? options : options / row;
      listed +=
          Math.pow(Long.bitCount(box), 2)
              * options
              / Math.pow(row, Math.max(1, heaps - Math.max(last, depth)));
      terms += Math.pow(largest, Long.bitCount(box));
    }
    return new Work(listed, read, terms);
  }

  @Override
  public Lister lister(MonotoneTuples tuples) {
    Lister stepping = new SortedSteps(tuples, steps);
    Lister lowering = new SortedBoxes(tuples, boxes);
    if (steps.length == 0 || boxes.length == 0) {
      return steps.length == 0 ? lowering : stepping;
    }
    return new Lister() {
      @Override
      public void list(int[] prefix, int heap, boolean resumes, Receiver out) {
        stepping.list(prefix, heap, resumes, out);
        lowering.list(prefix, heap, resumes, out);
      }

      @Override
      public void listRow(int[] prefix, Receiver out) {
        lowering.listRow(prefix, out);
      }
    };
  }
}
