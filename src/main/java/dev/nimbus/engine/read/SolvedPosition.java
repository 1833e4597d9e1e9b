package dev.nimbus.engine.read;

import java.util.List;

/** A position whose value is known, as are those of all that can follow it. */
public interface SolvedPosition {
  /** The value of a draw, and a remoteness that is not known. */
  long NONE = -1;

  /** In its canonical form. */
  String position();

  /** 0 if the player to move loses. Otherwise the Grundy value, or 1 if only outcomes are known. */
  long value();

  long remoteness();

  /** Each is the sum of its parts. One with no parts wins by leaving the board. */
  List<List<SolvedPosition>> options();

  /** The canonical form of another position of the same game. */
  String canonical(String text);

  /** As {@link Space#draw}, of a move or of this position itself. */
  default List<String> draw(SolvedPosition to) {
    return List.of();
  }

  /** In a partizan game the side to move, and then the other. */
  default List<String> sides() {
    return List.of();
  }
}
