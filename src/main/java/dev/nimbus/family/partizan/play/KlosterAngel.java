package dev.nimbus.family.partizan.play;

import dev.nimbus.engine.play.Square;
import java.util.HashSet;
import java.util.Set;

/**
 * An angel of power 2 that keeps the evaded squares on its left, and walks two sides a turn
 * (Kloster, "A solution to the Angel Problem", 2007).
 */
final class KlosterAngel {
  private final EvadedSet evaded;
  private final Set<EvadedSet.Side> walked = new HashSet<>();

  /** The side of an evaded square beyond which the angel stands. */
  private EvadedSet.Side perch = new EvadedSet.Side(Square.EAST.reversed(), Square.EAST);

  /** It starts at 0,0. All play must stay within {@code horizon} rows of that. */
  KlosterAngel(int horizon) {
    evaded = new EvadedSet(horizon);
    walkTo(perch);
  }

  void eat(Square square) {
    evaded.eat(square);
  }

  void fly() {
    // It may not stay, as it would on turning right twice. To evade its own square is then free.
    if (aim().equals(square())) {
      evaded.evade(square());
    }
    walkTo(next(perch));
    walkTo(next(perch));
  }

  Square square() {
    return perch.beyond();
  }

  /** Where it would fly if nothing more were eaten, or near there. */
  Square aim() {
    return next(next(perch)).beyond();
  }

  private void walkTo(EvadedSet.Side side) {
    perch = side;
    walked.add(side);
    evaded.walk(side);
  }

  /** Goes round the far corner of a side, through evaded squares, until it meets the border. */
  private EvadedSet.Side next(EvadedSet.Side side) {
    EvadedSet.Side next = new EvadedSet.Side(side.square(), side.facing().right().reversed());
    while (evaded.isEvaded(next.beyond())
        && !walked.contains(next)
        && !walked.contains(next.reversed())) {
      next = new EvadedSet.Side(next.beyond(), next.facing().right());
    }
    return next;
  }
}
