package dev.nimbus.plan;

import dev.nimbus.game.Heaps;
import dev.nimbus.game.Move;
import dev.nimbus.space.Box;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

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
  /** The mex of the listed options. */
  PLAIN;

  /** Decided by what the game declares, never by its name. */
  public boolean suits(Problem problem) {
    List<Move> moves = problem.game().moves();
    Box box = problem.space().box();
    boolean declared = !moves.isEmpty() && LongStream.of(box.low()).allMatch(low -> low == 0);
    return switch (this) {
      case SIEVE -> declared && problem.pOnly() && box.axes() > 1;
      case RAYS -> declared && moves.stream().noneMatch(move -> move.kind() == Move.Kind.BOX);
      case BOXES -> declared && moves.stream().noneMatch(move -> move.kind() == Move.Kind.STEP);
      case PLAIN -> !problem.game().splits();
      case SEQUENCE ->
          problem.game() instanceof Heaps
              ? !problem.misere() && !problem.remoteness()
              : box.axes() == 1 && moves.isEmpty();
    };
  }

  /** Whether it works through lines, which run through unsorted positions too. */
  public boolean usesLines() {
    return this != PLAIN && this != SEQUENCE;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
