package dev.nimbus.engine.term;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A term in misere play that has no value, so that only its sum can tell who wins. */
public interface MisereTerm extends Term {
  /** The same game as a term with a value, if it is to be a whole sum and never splits. */
  Optional<Term> alone();

  /** The misere value that it has as a whole sum, if it splits and that can be had. */
  Optional<Ordinal> exactValue();

  /**
   * Says which sums are lost, among those that can follow one that it is a term of. Nothing, unless
   * they have a misere quotient that is found in time.
   */
  Optional<Predicate<List<Term>>> quotient(List<Term> sum);

  /** How far the search for that quotient came, if there is one. */
  Optional<String> shortfall(List<Term> sum);
}
