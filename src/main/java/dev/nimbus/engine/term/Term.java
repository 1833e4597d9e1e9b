package dev.nimbus.engine.term;

import dev.nimbus.engine.period.PeriodProof;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One game of a sum. An option of it is a list of terms, as a move may split it. */
public interface Term {
  String text();

  /** Under misere play the misere value, except of Nim heaps, which their sum sees to. */
  Ordinal value();

  /**
   * Gives the options of a value while {@code more} returns true, and returns whether that was all.
   */
  boolean options(Ordinal wanted, Predicate<List<Term>> more);

  /** The same for all options. */
  boolean allOptions(Predicate<List<Term>> more);

  default boolean hasMove() {
    return slowOption().isPresent();
  }

  /** The games of which it is the sum. */
  default Stream<Term> summands() {
    return Stream.of(this);
  }

  /** Its value in normal play, as text. */
  default String nimber() {
    return value().nimber();
  }

  /** An option that keeps the game going, or nothing if there is no move. */
  Optional<List<Term>> slowOption();

  /** What stands before a position of the same game in brackets; empty for a nimber or a set. */
  default String game() {
    return "";
  }

  /** The theorem on which the value rests, if it was not computed. */
  default Optional<PeriodProof> proof() {
    return Optional.empty();
  }

  /** Whether a search in misere play found that it wins, and not its value. */
  default boolean hasOutcomeOnly() {
    return false;
  }

  /** Whether it may have too many splits to list. */
  default boolean isHuge() {
    return proof().isPresent();
  }
}
