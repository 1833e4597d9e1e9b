package dev.nimbus.engine.read;

import dev.nimbus.game.Outcome;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** A position whose value is known, as are those of all that can follow it. */
public interface SolvedPosition {

  /** In its canonical form. */
  String position();

  /** 0 if the player to move loses. Otherwise the Grundy value, or 1 if only outcomes are known. */
  long value();

  default Outcome outcome() {
    return Outcome.of(value());
  }

  /** Nothing, if it is not known or play need not end. */
  OptionalLong remoteness();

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

  /** If its game has cycles, and its table the values by which such games add. */
  default Optional<LoopyValue> loopyValue() {
    return Optional.empty();
  }

  /** Whether its value is 1 only for want of the true one. */
  default boolean hasOutcomeOnly() {
    return false;
  }

  /**
   * Gives the options of a value while {@code more} returns true, and returns whether that was all.
   */
  default boolean options(long value, Predicate<List<SolvedPosition>> more) {
    return options().stream().filter(parts -> valueOf(parts) == value).allMatch(more);
  }

  /** Where no move splits: the option that wins soonest, if one wins. */
  default Optional<SolvedPosition> quickestWin() {
    return options().stream()
        .map(parts -> parts.get(0))
        .filter(option -> option.value() == 0)
        .min(Comparator.comparingLong(SolvedPosition::distance));
  }

  /** An option that keeps the game going, or nothing if there is no move. */
  default Optional<List<SolvedPosition>> slowOption() {
    return options().stream()
        .max(
            Comparator.<List<SolvedPosition>>comparingLong(
                    parts -> parts.stream().mapToLong(SolvedPosition::distance).sum())
                .thenComparingLong(SolvedPosition::valueOf));
  }

  private static long distance(SolvedPosition position) {
    return position.remoteness().orElse(0);
  }

  private static long valueOf(List<SolvedPosition> parts) {
    return parts.stream().mapToLong(SolvedPosition::value).reduce(0, (a, b) -> a ^ b);
  }
}
