package dev.nimbus.plan;

import dev.nimbus.duel.Pursuit;
import dev.nimbus.game.Move;
import dev.nimbus.heap.Heaps;
import dev.nimbus.space.BarSpace;
import dev.nimbus.space.Box;
import dev.nimbus.space.HeapSpace;
import java.util.List;
import java.util.Locale;

/** How blocks are solved. Each method has a kernel, and a check that uses no kernel. */
public enum Method {
  /** The values of a single heap in order, and then their XOR. */
  SEQUENCE,
  /** A bitset of P-positions for each line through rows; finds no values. */
  SIEVE,
  /** A bitset of values for each line of a ray, and the latest value for each line of a step. */
  RAYS,
  /** A running union of values for each set of heaps. */
  BOXES,
  /** A byte for each position of a board, and a word for the values of its options. */
  MASKS,
  /** A bit for each position, which the P-positions that it can move to set; finds no values. */
  UNMOVES,
  /** A byte for each position of a pursuit, of which few need to be looked at. */
  PURSUIT,
  /** The mex of the listed options. */
  PLAIN;

  /** Decided by what the game declares, never by its name. */
  public boolean suits(Problem problem) {
    List<Move> moves = problem.moves();
    Box box = problem.space().box();
    boolean declared = !moves.isEmpty() && problem.isOnPlainHeaps();
    return switch (this) {
      case SIEVE -> declared && problem.pOnly() && box.axes() > 1;
      case RAYS -> declared && lacks(moves, Move.Kind.BOX);
      case BOXES -> declared && lacks(moves, Move.Kind.STEP);
      case MASKS -> !problem.placements().isEmpty();
      case PURSUIT -> problem.game() instanceof Pursuit;
      case UNMOVES -> canUnmove(problem);
      case PLAIN -> !problem.game().splits() || !SEQUENCE.suits(problem);
      case SEQUENCE -> sums(problem);
    };
  }

  private static boolean lacks(List<Move> moves, Move.Kind kind) {
    return moves.stream().noneMatch(move -> move.kind() == kind);
  }

  private static boolean sums(Problem problem) {
    return problem.game() instanceof Heaps
        ? !problem.misere() && !problem.remoteness()
        : problem.space().box().axes() == 1
            && problem.isOnPlainHeaps()
            && problem.moves().isEmpty();
  }

  /** The sieve walks in table order, so every option must come before its position. */
  private static boolean canUnmove(Problem problem) {
    return problem.pOnly()
        && problem.game().unmoves().isPresent()
        && !problem.game().splits()
        && (problem.space() instanceof BarSpace
            || (problem.space() instanceof HeapSpace heaps && heaps.growing() == 0));
  }

  /** Whether it works through lines. */
  public boolean usesLines() {
    return this == SIEVE || this == RAYS || this == BOXES;
  }

  /** Whether it solves the unsorted positions too. */
  public boolean coversBox() {
    return usesLines() || this == UNMOVES;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
