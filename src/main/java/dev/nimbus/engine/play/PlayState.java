package dev.nimbus.engine.play;

import dev.nimbus.game.Outcome;
import java.util.List;
import java.util.Optional;

/** A position in a game against the computer. It never changes, so undoing is remembering. */
public interface PlayState {

  /** A move, by a name that could be typed for it. */
  record Move(String name, PlayState next) {}

  /** A move that keeps the best that the side to move can have. */
  record Advice(Outcome prospect, Move move) {}

  List<String> picture();

  /** In a partizan game the side to move, and then the other. */
  default List<String> sides() {
    return List.of();
  }

  /** How the game has ended for the side to move, if it has. */
  Optional<Outcome> ending();

  /** What to type. This and the rest are for a game that has not ended. */
  String howToMove();

  /** Refuses what is no legal move. */
  Move read(String typed);

  Advice advice();
}
